//! Judging a scenario: what a world can be built from, with every rate honoured.

use super::limits::{
    MAX_ANIMALS, MAX_COVER, MAX_RATE, MAX_SECONDS, MAX_SIDE, MAX_SIZE, MAX_SPECIES,
    MAX_TICKS_PER_SECOND, MIN_SIZE, STRIDE_IN_SIZES,
};
use super::review::{Review, rounded_up};
use super::{Grass, Scenario, Scheduled, Species, Water, Weather, WeatherPattern};
use crate::land::Ground;
use crate::{Error, RULES_VERSION};

const MAX_TURN_TICKS: f64 = 250.0;
const MAX_GRASS_KINDS: usize = 8;
const MAX_GRASS_PATCHES: f64 = 1e8;
const MAX_PONDS: f64 = 1e6;
const MAX_SCHEDULED: usize = 250;
/// A suggested size is at most this share of the species' sight, so that it still sees before it meets.
const SIZE_OVER_SIGHT: f64 = 0.25;

impl Scenario {
    /// Whether a world can be built from this scenario.
    ///
    /// # Errors
    /// Names every key that is out of bounds, and what is allowed.
    pub fn check(&self) -> Result<(), Error> {
        self.checked_ground().map(drop)
    }

    /// [`Scenario::check`], which has to read the map, and so gives it.
    pub(crate) fn checked_ground(&self) -> Result<Option<Ground>, Error> {
        self.check_values()?;
        self.check_room()?;
        self.rehearse(&self.timetable())?;
        self.check_map()
    }

    /// The checks that hold at any tick, not only at the start.
    pub(crate) fn check_values(&self) -> Result<(), Error> {
        let Review { mut problems, misfit, .. } = self.review();
        match problems.len() {
            0 => Ok(()),
            1 => Err(problems.remove(0)),
            _ => Err(Error::Keys { problems, advice: misfit.then(|| self.advice()) }),
        }
    }

    fn review(&self) -> Review<'_> {
        let mut review = Review::of(self);
        review.field();
        let count = self.species.len();
        let allowed = format_args!("must list 1 to {MAX_SPECIES} species, not {count}");
        if review.require((1..=MAX_SPECIES).contains(&count), "species", allowed) {
            for (name, species) in &self.species {
                review.species(name, species);
            }
        }
        if let Some(grass) = &self.grass {
            review.grass(grass);
        }
        if let Some(water) = &self.water {
            review.water(water);
        }
        if let Some(day) = &self.day {
            review.within("day.seconds", day.seconds, 1.0, MAX_SECONDS);
        }
        if let Some(pattern) = &self.weather {
            review.weather(pattern);
        }
        review.landscape();
        let changes: usize = self.schedule.values().map(|entry| entry.set.len().max(1)).sum();
        let allowed = format_args!("may hold at most {MAX_SCHEDULED} changes");
        if review.require(changes <= MAX_SCHEDULED, "schedule", allowed) {
            for (name, entry) in &self.schedule {
                review.scheduled(name, entry);
            }
        }
        review
    }

    fn check_room(&self) -> Result<(), Error> {
        let cover = |species: &Species| f64::from(species.count) * species.size * species.size;
        let most = self.species.iter().max_by(|a, b| cover(a.1).total_cmp(&cover(b.1)));
        let key = format!("species.{}.count", most.map_or("", |(name, _)| name));

        let animals = self.population();
        let cap = self.world.max_animals.unwrap_or(MAX_ANIMALS);
        if animals > cap.into() {
            let problem =
                format!("makes {animals} animals in all, but `world.max_animals` allows {cap}");
            return Err(Error::key(key, problem));
        }
        let share =
            self.species.values().map(cover).sum::<f64>() / (self.world.width * self.world.height);
        if share > MAX_COVER {
            let problem = format!(
                "makes the world too crowded: the animals' boxes add up to {share:.2} times its area, and \
                 {MAX_COVER} is allowed; lower a count or a size, or raise `world.width` or `world.height`"
            );
            return Err(Error::key(key, problem));
        }
        Ok(())
    }

    /// How to choose sizes and a tick that go together.
    fn advice(&self) -> String {
        let mut advice = format!(
            "A `size` is how near two animals come to meet, not the length of a body, and no animal may move \
             more than {STRIDE_IN_SIZES} sizes in a tick. So choose the largest sizes that make sense, well under \
             the animals' sight, and then enough ticks a second for the fastest."
        );
        let fitted = self.with_fitting_sizes_and_tick();
        if fitted != *self && !fitted.review().misfit && fitted.check_room().is_ok() {
            advice += " These fit:";
            if fitted.world != self.world {
                advice += &format!("\n  world.ticks_per_second={}", fitted.world.ticks_per_second);
            }
            for (name, species) in &fitted.species {
                if species.size != self.species[name].size {
                    advice += &format!("\n  species.{name}.size={}", species.size);
                }
            }
        }
        advice
    }

    fn with_fitting_sizes_and_tick(&self) -> Self {
        let sizes_a_second =
            |it: &Species| it.speed.max(it.top_speed()) * self.most_haste(it) / STRIDE_IN_SIZES;
        let mut needed = 1.0_f64;
        for species in self.species.values() {
            let size = species.size.max(species.sight * SIZE_OVER_SIGHT).clamp(MIN_SIZE, MAX_SIZE);
            needed = needed.max(sizes_a_second(species) / size);
        }
        // A multiple of the given rate keeps its hours or frames whole.
        let given = f64::from(self.world.ticks_per_second.max(1));
        let rate = ((needed / given).ceil() * given).min(MAX_TICKS_PER_SECOND);

        let mut fitted = self.clone();
        fitted.world.ticks_per_second = rate as u32;
        for species in fitted.species.values_mut() {
            let least = (sizes_a_second(species) / rate).max(MIN_SIZE);
            if species.size < least {
                species.size = rounded_up(least, 2);
            }
        }
        fitted
    }

    /// The most that genes and terrain together multiply a species' speed by.
    pub(super) fn most_haste(&self, species: &Species) -> f64 {
        species.highest_gene() * self.most_of_any_terrain(|terrain| terrain.speed)
    }

    /// Whether a spell of weather can be ordered.
    pub(crate) fn check_spell(&self, seconds: Option<f64>) -> Result<(), Error> {
        self.require_weather("weather")?;
        let mut review = Review::of(self);
        review.within("seconds", seconds.unwrap_or(0.0), 0.0, MAX_SECONDS);
        review.problems.pop().map_or(Ok(()), Err)
    }

    pub(super) fn require_weather(&self, key: &str) -> Result<(), Error> {
        match self.weather {
            Some(_) => Ok(()),
            None => Err(Error::key(key, "needs a `[weather]` section at that time")),
        }
    }

    pub(crate) fn find_species(&self, key: &str, name: &str) -> Result<usize, Error> {
        self.species_index(name).ok_or_else(|| Error::unknown(key, "species", self.species.keys()))
    }
}

impl Review<'_> {
    fn field(&mut self) {
        let field = &self.scenario.world;
        self.within("world.rules", field.rules.into(), 1.0, RULES_VERSION.into());
        self.within("world.width", field.width, 1.0, MAX_SIDE);
        self.within("world.height", field.height, 1.0, MAX_SIDE);
        let rate = field.ticks_per_second.into();
        let rate = self.within("world.ticks_per_second", rate, 1.0, MAX_TICKS_PER_SECOND);
        self.within("world.turn_every", field.turn_every, 0.0, MAX_TURN_TICKS / rate);
        let cap = field.max_animals.unwrap_or(MAX_ANIMALS);
        self.within("world.max_animals", cap.into(), 1.0, MAX_ANIMALS.into());
        self.within("end.seconds", self.scenario.end.seconds.unwrap_or(0.0), 0.0, MAX_SECONDS);
    }

    /// The number of squares with this side that cover the world. 0 if its sides are already refused.
    fn squares(&self, side: f64) -> f64 {
        let across =
            |length: f64| if length <= MAX_SIDE { (length.max(0.0) / side).ceil() } else { 0.0 };
        across(self.scenario.world.width) * across(self.scenario.world.height)
    }

    fn grass(&mut self, grass: &Grass) {
        let patch = self.within("grass.patch", grass.patch, MIN_SIZE, MAX_SIDE);
        self.within("grass.energy", grass.energy, 0.0, 1e6);
        self.within("grass.start", grass.start.unwrap_or(1.0), 0.0, 1.0);
        let kinds = grass.regrowth.len();
        let allowed = format_args!("must list 1 to {MAX_GRASS_KINDS} kinds of grass");
        if !self.require((1..=MAX_GRASS_KINDS).contains(&kinds), "grass.regrowth", allowed) {
            return;
        }
        // Rules 1: a second's growth is one step, which cannot make up more than is missing.
        let fastest = if self.scenario.world.rules == 1 { 1.0 } else { MAX_RATE };
        for (name, &rate) in &grass.regrowth {
            self.name("grass.regrowth", name);
            self.within(format_args!("grass.regrowth.{name}"), rate, 0.0, fastest);
        }
        let patches = self.squares(patch) * kinds as f64;
        let too_fine = format_args!(
            "is too small: it makes {patches} patches, and {MAX_GRASS_PATCHES} are allowed"
        );
        self.require(patches <= MAX_GRASS_PATCHES, "grass.patch", too_fine);
    }

    fn water(&mut self, water: &Water) {
        let spacing = self.within("water.spacing", water.spacing, 1.0, MAX_SIDE);
        self.within("water.radius", water.radius, MIN_SIZE, spacing / 2.0);
        let ponds = self.squares(spacing);
        let too_many =
            format_args!("is too small: it makes {ponds} ponds, and {MAX_PONDS} are allowed");
        self.require(ponds <= MAX_PONDS, "water.spacing", too_many);
    }

    fn weather(&mut self, pattern: &WeatherPattern) {
        for &weather in Weather::ALL {
            let spell = pattern.spell(weather);
            let key = |field| format!("weather.{weather}.{field}");
            self.within(key("weight"), spell.weight, 0.0, 1e6);
            self.within(key("seconds"), spell.seconds, 1.0, MAX_SECONDS);
            self.within(key("growth"), spell.growth, 0.0, 100.0);
            self.within(key("ponds"), spell.ponds, -1.0, 1.0);
            self.within(key("thirst"), spell.thirst.unwrap_or(1.0), 0.0, 100.0);
        }
    }

    fn scheduled(&mut self, name: &str, entry: &Scheduled) {
        let key = |field: &str| format!("schedule.{name}.{field}");
        self.within(key("at"), entry.at, 0.0, MAX_SECONDS);
        if let Some(seconds) = entry.seconds {
            self.require(entry.weather.is_some(), key("seconds"), "needs a `weather` beside it");
            self.within(key("seconds"), seconds, 0.0, MAX_SECONDS);
        }
        if let Some(every) = entry.every {
            let tick = 1.0 / self.ticks_per_second();
            if self.require(
                every > 0.0 && every <= MAX_SECONDS,
                key("every"),
                format_args!("must be over 0 and at most {MAX_SECONDS}, not {every:?}"),
            ) {
                self.honourable(key("every"), every, tick, "An entry acts at most once a tick");
            }
        }
        if let Some(until) = entry.until {
            self.require(entry.every.is_some(), key("until"), "needs an `every` beside it");
            self.within(key("until"), until, entry.at, MAX_SECONDS);
        }
        let mut named = Vec::new();
        named.extend(entry.add.keys().map(|species| ("add", species)));
        named.extend(entry.remove.keys().map(|species| ("remove", species)));
        for (species, &share) in &entry.remove_share {
            self.within(key(&format!("remove_share.{species}")), share, 0.0, 1.0);
            named.push(("remove_share", species));
        }
        for (field, species) in named {
            let found = self.scenario.find_species(&key(&format!("{field}.{species}")), species);
            self.problems.extend(found.err());
        }
    }
}
