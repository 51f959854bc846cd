//! Judging a tick's inputs. That needs only the scenario, so it can also be done ahead of the tick.

use std::sync::Arc;

use crate::dice::absorb_text;
use crate::geometry::Heading;
use crate::land::Plots;
use crate::lanes::rare_matches;
use crate::phases::{Arrivals, Direction};
use crate::rules::Rules;
use crate::{Error, Input, Point, Rect, Scenario, Weather};

/// An input that makes sense, with its names looked up.
pub(crate) enum Order<'a> {
    Add(Arrivals),
    Steer { ids: &'a [u64], velocities: &'a [Point] },
    Direct { ids: &'a [u64], direction: Direction<'a> },
    Kill { ids: &'a [u64] },
    Cull { species: usize, count: u32 },
    CullShare { species: usize, share: f64 },
    Weather { weather: Weather, seconds: Option<f64> },
    Reseed { seed: u64 },
    Change { rules: Arc<Rules>, imprint: Imprint },
}

/// Takes each order or refusal, in the order that they take effect.
pub(crate) type Deliver<'a> = &'a mut dyn FnMut(Result<Order, Error>);

/// What a change of the scenario does to the world's hash of such changes.
pub(crate) enum Imprint {
    /// The new scenario's fingerprint, less the old one's.
    Difference(u64),
    /// Rules 1: the change as it was spelt.
    Text(String),
}

impl Imprint {
    pub fn applied_to(&self, changes: u64) -> u64 {
        match self {
            Self::Difference(difference) => changes.wrapping_add(*difference),
            Self::Text(text) => absorb_text(changes, text),
        }
    }
}

/// The judge of one tick's inputs.
pub(crate) struct Orders {
    /// The rules after the orders so far.
    rules: Arc<Rules>,
    tick: u64,
}

impl Orders {
    /// Begins with the orders that the schedule has for a tick.
    pub fn scheduled(rules: Arc<Rules>, tick: u64, deliver: Deliver) -> Self {
        let mut orders = Self { rules: Arc::clone(&rules), tick };
        for input in rules.schedule.due_at(tick) {
            orders.add_scheduled(input, deliver);
        }
        orders
    }

    /// The schedule was rehearsed as a whole, so its own changes need no look ahead.
    fn add_scheduled(&mut self, input: &Input, deliver: Deliver) {
        let verdict = self.judge(input);
        self.record(verdict, deliver);
    }

    /// Adds a caller's input.
    pub fn add(&mut self, input: &Input, deliver: Deliver) {
        // Rules 1: a `Set` is taken even if a scheduled change then fails.
        if self.rules.scenario.world.rules == 1 && matches!(input, Input::Set { .. }) {
            return self.add_scheduled(input, deliver);
        }
        self.add_strictly(input, deliver);
    }

    /// Adds an input, unless the rest of the schedule could not act after it.
    pub fn add_strictly(&mut self, input: &Input, deliver: Deliver) {
        let verdict = self.judge(input);
        let Ok(Order::Change { rules, .. }) = &verdict else { return deliver(verdict) };
        let rules = Arc::clone(rules);
        let pending = match rules.scenario.pending_entries(&self.rules.scenario, self.tick) {
            Ok(pending) => pending,
            Err(error) => return deliver(Err(error)),
        };
        self.record(verdict, deliver);
        // The schedule has had its turn in this tick, so a new entry for this very time acts here.
        for (due, _, entry) in pending {
            if due == self.tick {
                for input in Input::scheduled(entry, rules.scenario.world.rules) {
                    self.add_scheduled(&input, deliver);
                }
            }
        }
    }

    fn record(&mut self, verdict: Result<Order, Error>, deliver: Deliver) {
        if let Ok(Order::Change { rules, .. }) = &verdict {
            self.rules = Arc::clone(rules);
        }
        deliver(verdict);
    }

    fn judge<'a>(&self, input: &'a Input) -> Result<Order<'a>, Error> {
        let scenario = &self.rules.scenario;
        let index_of = |species: &str| scenario.find_species(species, species);
        Ok(match input {
            Input::Add { species, count, area, heading } => {
                let species = index_of(species)?;
                let area = area.map(checked_area).transpose()?;
                let heading = heading.map(checked_heading).transpose()?;
                let plots = match (&self.rules.ground, area) {
                    (Some(ground), None) => ground.home(scenario, species)?,
                    (ground, area) => Plots::new(scenario, ground.as_ref(), species, area)?,
                };
                Order::Add(Arrivals { species, count: *count, plots, heading })
            }
            Input::Remove { id } => Order::Kill { ids: std::slice::from_ref(id) },
            Input::Kill { ids } => Order::Kill { ids },
            Input::Cull { species, count } => {
                Order::Cull { species: index_of(species)?, count: *count }
            }
            Input::CullShare { species, share } => {
                if !(0.0..=1.0).contains(share) {
                    return Err(Error::key("share", format!("must be from 0 to 1, not {share}")));
                }
                Order::CullShare { species: index_of(species)?, share: *share }
            }
            Input::Steer { ids, velocities } => {
                check_values("velocities", ids, velocities, Point::is_finite)?;
                Order::Steer { ids, velocities }
            }
            Input::Release { ids } => Order::Direct { ids, direction: Direction::Release },
            Input::Move { ids, positions } => {
                check_values("positions", ids, positions, Point::is_finite)?;
                Order::Direct { ids, direction: Direction::Move(positions) }
            }
            Input::Feed { ids, points } => {
                check_values("points", ids, points, f64::is_finite)?;
                Order::Direct { ids, direction: Direction::Feed(points) }
            }
            Input::Mark { ids, mark, values } => {
                check_values("values", ids, values, f64::is_finite)?;
                self.rules.require_mark(mark)?;
                Order::Direct { ids, direction: Direction::Mark(mark, values) }
            }
            &Input::Weather { weather, seconds } => {
                scenario.check_spell(seconds)?;
                Order::Weather { weather, seconds }
            }
            &Input::Reseed { seed } => Order::Reseed { seed },
            // Rules 1: spelling matters, both to what is taken and to the digest.
            Input::Set { key, value } if scenario.world.rules == 1 => {
                let rules =
                    Arc::new(self.rules.changed_to(scenario.changed_literally(key, value)?)?);
                let text = format!("{}={}", key.trim(), value.trim()).to_ascii_lowercase();
                Order::Change { rules, imprint: Imprint::Text(text) }
            }
            Input::Set { key, value } => {
                self.change(scenario.changed([(key.as_str(), value.as_str())])?)?
            }
            Input::SetAll { changes } => {
                let changes = changes.iter().map(|(key, value)| (key.as_str(), value.as_str()));
                self.change(scenario.changed(changes)?)?
            }
        })
    }

    fn change(&self, after: Scenario) -> Result<Order<'static>, Error> {
        let difference = after.fingerprint().wrapping_sub(self.rules.scenario.fingerprint());
        let rules = Arc::new(self.rules.changed_to(after)?);
        Ok(Order::Change { rules, imprint: Imprint::Difference(difference) })
    }
}

/// Whether a list has one finite value for each id.
fn check_values<T: Copy>(
    key: &str,
    ids: &[u64],
    values: &[T],
    is_finite: impl Fn(T) -> bool + Copy,
) -> Result<(), Error> {
    if values.len() != ids.len() {
        let problem = format!("has {} items, but `ids` has {}", values.len(), ids.len());
        return Err(Error::key(key, problem));
    }
    match rare_matches(values, |&value| !is_finite(value)).next() {
        Some(index) => {
            Err(Error::key(key, format!("must be finite, but is not for animal {}", ids[index])))
        }
        None => Ok(()),
    }
}

fn checked_area(area: Rect) -> Result<Rect, Error> {
    if area.min.x <= area.max.x && area.min.y <= area.max.y {
        return Ok(area);
    }
    Err(Error::key("area", "must have its `min` corner above and left of its `max`"))
}

fn checked_heading(vector: Point) -> Result<Heading, Error> {
    Heading::of(vector)
        .ok_or_else(|| Error::key("heading", "must be a finite vector other than zero"))
}
