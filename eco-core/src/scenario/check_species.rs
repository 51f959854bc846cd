//! The limits on one species.

use super::limits::{
    MAX_ENERGY, MAX_RATE, MAX_SECONDS, MAX_SIDE, MAX_SIZE, MAX_TICKS_PER_SECOND, MIN_SIZE,
    STRIDE_IN_SIZES,
};
use super::review::Review;
use super::{Hunting, Species};
use crate::Error;

const MIN_SECONDS: f64 = 0.001;
const MIN_ENERGY: f64 = 0.01;
const MAX_UPKEEP: f64 = 1e6;
/// World units a tick. The slowest gait of the slowest gene is then still kept to within 1%.
const MIN_STRIDE: f64 = 0.000_02;
const MAX_DEVIATION: f64 = 0.5;
const MAX_LITTER: f64 = 1000.0;
const MAX_MARKS: usize = 32;
/// The census has these columns before one for each mark, and `tick` too in a table of tracks.
const CENSUS_COLUMNS: [&str; 11] =
    ["id", "species", "x", "y", "age", "energy", "water", "speed", "sight", "captures", "activity"];
/// With both costs at this and both genes at their lowest, a tenth of the upkeep is left.
const MAX_GENE_COST: f64 = 0.6;

impl Review<'_> {
    pub fn species(&mut self, name: &str, species: &Species) {
        self.name("species", name);
        let key = |field: &str| format!("species.{name}.{field}");
        self.body(&key, name, species);
        self.life(&key, species);
        self.starts_in(name, &species.starts_in);
        self.marks(&key("marks"), species);
        if let Some(hunting) = &species.hunting {
            self.hunting(&key, name, hunting);
        }
        if let Some(grazing) = &species.grazing {
            self.within(key("grazing.bite"), grazing.bite, 0.0, MAX_RATE);
            if let Some(grass) = &self.scenario.grass
                && !grass.regrowth.contains_key(&grazing.grass)
            {
                let kinds = grass.regrowth.keys();
                self.problems.push(Error::unknown(key("grazing.grass"), "kind of grass", kinds));
            }
        }
        // Rules 1: what is too small to be honoured is taken all the same.
        if self.scenario.world.rules > 1 {
            self.resolution(&key, species);
        }
    }

    pub fn ticks_per_second(&self) -> f64 {
        f64::from(self.scenario.world.ticks_per_second).clamp(1.0, MAX_TICKS_PER_SECOND)
    }

    fn body(&mut self, key: &dyn Fn(&str) -> String, name: &str, species: &Species) {
        let field = &self.scenario.world;
        let size = self.within(key("size"), species.size, MIN_SIZE, MAX_SIZE);
        self.misfit |= size != species.size;
        let least_side = 3.0 * size;
        for (side, length) in [("world.width", field.width), ("world.height", field.height)] {
            let problem =
                format_args!("must be at least {least_side}, three times a {name}'s size");
            self.require(length >= least_side, side, problem);
        }
        self.within(key("sight"), species.sight, 0.0, MAX_SIDE);

        let rate = self.ticks_per_second();
        // In thousandths, so that the limit is a number that can be typed.
        let haste = self.scenario.most_haste(species);
        // Rules 1: the limit is the same for one that meets nobody.
        let meets_nobody = field.rules > 1 && self.scenario.meets_nobody(name);
        let room = field.width.min(field.height) / 3.0;
        let gauge = if meets_nobody { room.min(MAX_SIZE).max(size) } else { size };
        let fastest = (1000.0 * STRIDE_IN_SIZES * (gauge * rate) / haste).round() / 1000.0;
        let (limit, risk) = if meets_nobody {
            ("this world".into(), "go too far in one tick")
        } else {
            (format!("a `size` of {size}"), "jump over another")
        };
        let also = if haste > species.highest_gene() { ", in the fastest terrain," } else { "," };
        // Rules 1: a pace is whole steps, and 0.005 units are five of them.
        let slowest = if field.rules == 1 {
            5.0 * rate / 1000.0
        } else {
            (1e6 * MIN_STRIDE * rate).round() / 1e6
        };
        for (gait, speed) in [("speed", species.speed), ("sprint", species.sprint.unwrap_or(0.0))] {
            let too_fast = format_args!(
                "must be from 0 to {fastest}, not {speed:?}: with {limit} and \
                 `world.ticks_per_second` at {rate}{also} a faster animal could {risk}"
            );
            let too_slow = format_args!(
                "must be 0 or at least {slowest}, not {speed:?}: so short a step would be lost in rounding, \
                 unless distances are in a smaller unit or `world.ticks_per_second` is lowered"
            );
            if self.require((0.0..=fastest).contains(&speed), key(gait), too_fast) {
                self.require(speed == 0.0 || speed >= slowest, key(gait), too_slow);
            }
            self.misfit |= speed > fastest;
        }
    }

    fn life(&mut self, key: &dyn Fn(&str) -> String, species: &Species) {
        let times = [
            ("wander", species.wander),
            ("lifespan", species.lifespan),
            ("thirst", species.thirst),
        ];
        for (field, seconds) in times {
            self.within(key(field), seconds.unwrap_or(1.0), MIN_SECONDS, MAX_SECONDS);
        }
        self.within(key("herding"), species.herding, 0.0, 1.0);
        self.within(key("mortality"), species.mortality, 0.0, MAX_RATE);
        let mut store = MAX_ENERGY;
        if let Some(energy) = &species.energy {
            if self.within(key("energy.max"), energy.max, MIN_ENERGY, MAX_ENERGY) == energy.max {
                store = energy.max;
            }
            self.within(key("energy.start"), energy.start.unwrap_or(store), MIN_ENERGY, store);
            self.within(key("energy.upkeep"), energy.upkeep, 0.0, MAX_UPKEEP);
            self.within(key("energy.sprint"), energy.sprint, 0.0, MAX_UPKEEP);
        }
        if let Some(breeding) = &species.breeding {
            self.within(key("breeding.every"), breeding.every, MIN_SECONDS, MAX_SECONDS);
            self.within(key("breeding.min_age"), breeding.min_age, 0.0, MAX_SECONDS);
            self.within(key("breeding.min_energy"), breeding.min_energy, 0.0, store);
            let litter = breeding.litter.unwrap_or(1).into();
            let litter = self.within(key("breeding.litter"), litter, 1.0, MAX_LITTER);
            let cost = self.within(key("breeding.cost"), breeding.cost, 0.0, store);
            let unpaid = format_args!(
                "of {litter} costs {} in all, but the parent stores at most {store}",
                litter * cost
            );
            self.require(litter * cost <= store, key("breeding.litter"), unpaid);
        }
        if let Some(night) = &species.night {
            self.within(key("night.sight"), night.sight, 0.0, 2.0);
            self.within(key("night.sleep"), night.sleep, 0.0, 1.0);
        }
        if let Some(evolution) = &species.evolution {
            self.within(key("evolution.spread"), evolution.spread, 0.0, MAX_DEVIATION);
            self.within(key("evolution.mutation"), evolution.mutation, 0.0, MAX_DEVIATION);
            self.within(key("evolution.speed_cost"), evolution.speed_cost, 0.0, MAX_GENE_COST);
            self.within(key("evolution.sight_cost"), evolution.sight_cost, 0.0, MAX_GENE_COST);
        }
    }

    fn marks(&mut self, key: &str, species: &Species) {
        let allowed = format_args!("may list at most {MAX_MARKS} marks");
        if !self.require(species.marks.len() <= MAX_MARKS, key, allowed) {
            return;
        }
        for (name, &value) in &species.marks {
            self.name(key, name);
            let key = format!("{key}.{}", name.escape_debug());
            let is_free = !CENSUS_COLUMNS.contains(&name.as_str());
            self.require(is_free, &key, "needs another name, since the census has such a column");
            self.require(value.is_finite(), &key, "must be a finite number");
        }
    }

    fn hunting(&mut self, key: &dyn Fn(&str) -> String, name: &str, hunting: &Hunting) {
        let known = &self.scenario.species;
        for (prey, &escape) in &hunting.escape {
            let key = key(&format!("hunting.escape.{prey}"));
            if !known.contains_key(prey) {
                self.problems.push(Error::unknown(&key, "species", known.keys()));
            }
            self.require(prey != name, &key, "must name another species");
            self.within(key, escape, 0.0, 1.0);
        }
        self.within(key("hunting.meal"), hunting.meal.unwrap_or(0.0), 0.0, MAX_ENERGY);
        self.within(
            key("hunting.hungry_below"),
            hunting.hungry_below.unwrap_or(0.0),
            0.0,
            MAX_ENERGY,
        );
        self.within(key("hunting.rest_after_meal"), hunting.rest_after_meal, 0.0, MAX_SECONDS);
        self.within(key("hunting.rest_after_miss"), hunting.rest_after_miss, 0.0, MAX_SECONDS);
    }

    /// What is too quick for the tick or the turn.
    fn resolution(&mut self, key: &dyn Fn(&str) -> String, species: &Species) {
        let scenario = self.scenario;
        let tick = 1.0 / self.ticks_per_second();
        let turn = scenario.world.turn_every.max(tick);
        let shorter_turns = "An animal lives from turn to turn; for shorter turns, lower `world.turn_every` \
                             or raise `world.ticks_per_second`";
        self.honourable(key("lifespan"), species.lifespan.unwrap_or(0.0), turn, shorter_turns);
        if species.mortality * turn > 1.0 {
            let most = 1.0 / turn;
            let problem = format!("must be at most {most}, once a turn. {shorter_turns}");
            self.problems.push(Error::key(key("mortality"), problem));
        }
        if species.herding > 0.0 {
            self.require(species.sight > 0.0, key("herding"), "needs a `sight` over 0");
        }
        if scenario.water.is_some() {
            self.honourable(key("thirst"), species.thirst.unwrap_or(0.0), turn, shorter_turns);
        }
        if let (Some(energy), Some(_), Some(_)) =
            (&species.energy, &species.grazing, &scenario.grass)
        {
            // It would starve between two bites, however much grass there was.
            let why = format_args!("It must outlast a turn's `upkeep`. {shorter_turns}");
            self.honourable(key("energy.max"), energy.max, energy.upkeep * turn * 1.01, why);
        }
        if let Some(hunting) = &species.hunting
            && hunting.escape.values().any(|&escape| escape > 0.0 && escape < 1.0)
        {
            let why =
                "A predator attacks at most once a tick; with 0, it attacks once in each encounter";
            self.honourable(key("hunting.rest_after_miss"), hunting.rest_after_miss, tick, why);
        }
    }
}
