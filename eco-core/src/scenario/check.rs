//! The limits on a scenario. Within them no arithmetic overflows, and memory is bounded.

use std::fmt::Display;

use super::{Grass, Scenario, Scheduled, Species, Weather};
use crate::{Error, RULES_VERSION};

/// The most animals that can live at once.
pub const MAX_ANIMALS: u32 = 20_000_000;
pub(crate) const MAX_SPECIES: usize = 32;
/// The animals' boxes may add up to this many times the world's area. Pairs grow as its square.
pub(crate) const MAX_COVER: f64 = 2.0;
const MAX_SIDE: f64 = 1e6;
const MAX_SIZE: f64 = 250.0;
/// Movement is rounded to 1/1024 unit a tick: by a tenth at this pace, and to a standstill far below it.
const MIN_THOUSANDTHS_A_TICK: f64 = 5.0;
const MAX_SECONDS: f64 = 1e9;
const MAX_ENERGY: f64 = 10_000.0;
const MAX_TURN_TICKS: u64 = 250;
const MAX_GRASS_PATCHES: f64 = 1e8;
const MAX_PONDS: f64 = 1e6;
const MAX_SCHEDULED: usize = 250;
/// Tables of runs have these columns beside one for each species.
const RESERVED_NAMES: [&str; 5] = ["tick", "seconds", "seed", "end", "digest"];

fn within(key: impl Display, value: f64, low: f64, high: f64) -> Result<(), Error> {
    require(
        (low..=high).contains(&value),
        key,
        format_args!("must be from {low} to {high}, not {value:?}"),
    )
}

fn require(holds: bool, key: impl Display, problem: impl Display) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::key(key, problem)) }
}

/// Names become CSV headers, parts of keys and labels, so they hold nothing that needs quoting.
fn check_name(section: &str, name: &str) -> Result<(), Error> {
    let plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        && name.starts_with(char::is_alphabetic)
        && name.chars().count() <= 32
        && name == name.to_lowercase()
        && !RESERVED_NAMES.contains(&name);
    let rule = "needs a name of up to 32 lower-case letters, digits, `_` and `-` that starts with a letter";
    let key = format_args!("{section}.{}", name.escape_debug());
    require(plain, key, format_args!("{rule}, other than {}", RESERVED_NAMES.join(", ")))
}

impl Scenario {
    /// Whether a world can be built from this scenario.
    ///
    /// # Errors
    /// Names the first key that is out of bounds, and what is allowed.
    pub fn check(&self) -> Result<(), Error> {
        self.check_values()?;
        self.check_room()?;
        self.rehearse(&self.timetable())
    }

    /// The checks that hold at any tick, not only at the start.
    pub(crate) fn check_values(&self) -> Result<(), Error> {
        let field = &self.world;
        within("world.rules", field.rules.into(), 1.0, RULES_VERSION.into())?;
        within("world.width", field.width, 1.0, MAX_SIDE)?;
        within("world.height", field.height, 1.0, MAX_SIDE)?;
        within("world.ticks_per_second", field.ticks_per_second.into(), 1.0, 1000.0)?;
        within("world.turn_every", field.turn_every, 0.0, field.seconds(MAX_TURN_TICKS))?;
        within(
            "world.max_animals",
            field.max_animals.unwrap_or(1).into(),
            1.0,
            MAX_ANIMALS.into(),
        )?;
        within("end.seconds", self.end.seconds.unwrap_or(0.0), 0.0, MAX_SECONDS)?;

        let kinds = self.species.len();
        let allowed = format_args!("must list 1 to {MAX_SPECIES} species, not {kinds}");
        require((1..=MAX_SPECIES).contains(&kinds), "species", allowed)?;
        for (name, species) in &self.species {
            check_name("species", name)?;
            self.check_body(name, species)?;
            self.check_life(name, species)?;
            self.check_diet(name, species)?;
        }
        self.grass.iter().try_for_each(|grass| self.check_grass(grass))?;
        self.check_water_and_sky()?;

        let scheduled: usize = self.schedule.values().map(|entry| entry.set.len().max(1)).sum();
        require(
            scheduled <= MAX_SCHEDULED,
            "schedule",
            format_args!("may hold at most {MAX_SCHEDULED} changes"),
        )?;
        self.schedule.iter().try_for_each(|(name, entry)| self.check_scheduled(name, entry))
    }

    fn check_room(&self) -> Result<(), Error> {
        let cover = |species: &Species| f64::from(species.count) * species.size * species.size;
        let most = self.species.iter().max_by(|a, b| cover(a.1).total_cmp(&cover(b.1)));
        let key = format!("species.{}.count", most.map_or("", |(name, _)| name));

        let (animals, cap) = (self.population(), self.world.max_animals.unwrap_or(MAX_ANIMALS));
        let too_many =
            format_args!("makes {animals} animals in all, but `world.max_animals` allows {cap}");
        require(animals <= cap.into(), &key, too_many)?;

        let share =
            self.species.values().map(cover).sum::<f64>() / (self.world.width * self.world.height);
        let too_crowded = format_args!(
            "makes the world too crowded: the animals' boxes add up to {share:.2} times its area, and \
             {MAX_COVER} is allowed; lower a count or a size, or raise `world.width` or `world.height`"
        );
        require(share <= MAX_COVER, &key, too_crowded)
    }

    fn check_body(&self, name: &str, species: &Species) -> Result<(), Error> {
        let key = |field| format!("species.{name}.{field}");
        within(key("size"), species.size, 0.1, MAX_SIZE)?;
        for (side, length) in
            [("world.width", self.world.width), ("world.height", self.world.height)]
        {
            let least = 3.0 * species.size;
            require(
                length >= least,
                side,
                format_args!("must be at least {least}, three times a {name}'s size"),
            )?;
        }
        within(key("sight"), species.sight, 0.0, MAX_SIDE)?;

        // Under half a box a tick, so that two animals touch before their centres can cross.
        let box_a_tick = species.size * f64::from(self.world.ticks_per_second);
        let limit = (450.0 * box_a_tick / species.highest_gene()).round() / 1000.0;
        let least = MIN_THOUSANDTHS_A_TICK * f64::from(self.world.ticks_per_second) / 1000.0;
        for (field, speed) in [("speed", species.speed), ("sprint", species.sprint.unwrap_or(0.0))]
        {
            let allowed = format_args!(
                "must be from 0 to {limit}, not {speed:?}: a faster animal could jump over another in one \
                 tick, unless its `size` or `world.ticks_per_second` is raised"
            );
            require((0.0..=limit).contains(&speed), key(field), allowed)?;
            let too_slow = format_args!(
                "must be 0 or at least {least}, not {speed:?}: so short a step would be lost in rounding, \
                 unless distances are in a smaller unit or `world.ticks_per_second` is lowered"
            );
            require(speed == 0.0 || speed >= least, key(field), too_slow)?;
        }
        Ok(())
    }

    fn check_life(&self, name: &str, species: &Species) -> Result<(), Error> {
        let within = |field, value, low, high| {
            within(format_args!("species.{name}.{field}"), value, low, high)
        };
        for (field, seconds) in
            [("wander", species.wander), ("lifespan", species.lifespan), ("thirst", species.thirst)]
        {
            within(field, seconds.unwrap_or(1.0), 0.001, MAX_SECONDS)?;
        }
        let max_energy = species.energy.as_ref().map_or(MAX_ENERGY, |energy| energy.max);
        if let Some(energy) = &species.energy {
            within("energy.max", energy.max, 0.01, MAX_ENERGY)?;
            within("energy.start", energy.start.unwrap_or(energy.max), 0.01, energy.max)?;
            within("energy.upkeep", energy.upkeep, 0.0, 1e6)?;
            within("energy.sprint", energy.sprint, 0.0, 1e6)?;
        }
        if let Some(breeding) = &species.breeding {
            within("breeding.every", breeding.every, 0.001, MAX_SECONDS)?;
            within("breeding.min_age", breeding.min_age, 0.0, MAX_SECONDS)?;
            within("breeding.min_energy", breeding.min_energy, 0.0, max_energy)?;
            within("breeding.cost", breeding.cost, 0.0, max_energy)?;
        }
        if let Some(night) = &species.night {
            within("night.sight", night.sight, 0.0, 2.0)?;
            within("night.sleep", night.sleep, 0.0, 1.0)?;
        }
        if let Some(evolution) = &species.evolution {
            within("evolution.spread", evolution.spread, 0.0, 0.5)?;
            within("evolution.mutation", evolution.mutation, 0.0, 0.5)?;
            within("evolution.speed_cost", evolution.speed_cost, 0.0, 0.6)?;
            within("evolution.sight_cost", evolution.sight_cost, 0.0, 0.6)?;
        }
        Ok(())
    }

    fn check_diet(&self, name: &str, species: &Species) -> Result<(), Error> {
        let key = |field: &str| format!("species.{name}.{field}");
        if let Some(hunting) = &species.hunting {
            for (prey, &escape) in &hunting.escape {
                let key = key(&format!("hunting.escape.{prey}"));
                if !self.species.contains_key(prey) {
                    return Err(Error::unknown(key, "species", self.species.keys()));
                }
                require(prey != name, &key, "must name another species")?;
                within(key, escape, 0.0, 1.0)?;
            }
            within(key("hunting.meal"), hunting.meal.unwrap_or(0.0), 0.0, MAX_ENERGY)?;
            within(
                key("hunting.hungry_below"),
                hunting.hungry_below.unwrap_or(0.0),
                0.0,
                MAX_ENERGY,
            )?;
            within(key("hunting.rest_after_meal"), hunting.rest_after_meal, 0.0, MAX_SECONDS)?;
            within(key("hunting.rest_after_miss"), hunting.rest_after_miss, 0.0, MAX_SECONDS)?;
        }
        if let Some(grazing) = &species.grazing {
            within(key("grazing.bite"), grazing.bite, 0.0, 1000.0)?;
            if let Some(grass) =
                self.grass.as_ref().filter(|it| !it.regrowth.contains_key(&grazing.grass))
            {
                return Err(Error::unknown(
                    key("grazing.grass"),
                    "kind of grass",
                    grass.regrowth.keys(),
                ));
            }
        }
        Ok(())
    }

    fn check_grass(&self, grass: &Grass) -> Result<(), Error> {
        within("grass.patch", grass.patch, 0.1, MAX_SIDE)?;
        within("grass.energy", grass.energy, 0.0, 1e6)?;
        within("grass.start", grass.start.unwrap_or(1.0), 0.0, 1.0)?;
        require(
            (1..=8).contains(&grass.regrowth.len()),
            "grass.regrowth",
            "must list 1 to 8 kinds of grass",
        )?;
        for (name, &rate) in &grass.regrowth {
            check_name("grass.regrowth", name)?;
            within(format_args!("grass.regrowth.{name}"), rate, 0.0, 1.0)?;
        }
        let across = |length: f64| (length / grass.patch).ceil();
        let patches =
            across(self.world.width) * across(self.world.height) * grass.regrowth.len() as f64;
        let too_fine = format_args!(
            "is too small: it makes {patches} patches, and {MAX_GRASS_PATCHES} are allowed"
        );
        require(patches <= MAX_GRASS_PATCHES, "grass.patch", too_fine)
    }

    fn check_water_and_sky(&self) -> Result<(), Error> {
        if let Some(water) = &self.water {
            within("water.spacing", water.spacing, 1.0, MAX_SIDE)?;
            within("water.radius", water.radius, 0.1, water.spacing / 2.0)?;
            let across = |length: f64| (length / water.spacing).ceil();
            let ponds = across(self.world.width) * across(self.world.height);
            let too_many =
                format_args!("is too small: it makes {ponds} ponds, and {MAX_PONDS} are allowed");
            require(ponds <= MAX_PONDS, "water.spacing", too_many)?;
        }
        if let Some(day) = &self.day {
            within("day.seconds", day.seconds, 1.0, MAX_SECONDS)?;
        }
        if let Some(pattern) = &self.weather {
            for &weather in Weather::ALL {
                let (spell, key) =
                    (pattern.spell(weather), |field| format!("weather.{weather}.{field}"));
                within(key("weight"), spell.weight, 0.0, 1e6)?;
                within(key("seconds"), spell.seconds, 1.0, MAX_SECONDS)?;
                within(key("growth"), spell.growth, 0.0, 100.0)?;
                within(key("ponds"), spell.ponds, -1.0, 1.0)?;
            }
        }
        Ok(())
    }

    fn check_scheduled(&self, name: &str, entry: &Scheduled) -> Result<(), Error> {
        let key = |field: &str| format!("schedule.{name}.{field}");
        within(key("at"), entry.at, 0.0, MAX_SECONDS)?;
        if let Some(seconds) = entry.seconds {
            require(entry.weather.is_some(), key("seconds"), "needs a `weather` beside it")?;
            within(key("seconds"), seconds, 0.0, MAX_SECONDS)?;
        }
        for (field, counts) in [("add", &entry.add), ("remove", &entry.remove)] {
            for species in counts.keys() {
                self.find_species(&key(&format!("{field}.{species}")), species)?;
            }
        }
        Ok(())
    }

    /// Whether a spell of weather can be ordered.
    pub(crate) fn check_spell(&self, seconds: Option<f64>) -> Result<(), Error> {
        self.require_weather("weather")?;
        within("seconds", seconds.unwrap_or(0.0), 0.0, MAX_SECONDS)
    }

    pub(super) fn require_weather(&self, key: &str) -> Result<(), Error> {
        require(self.weather.is_some(), key, "needs a `[weather]` section at that time")
    }

    pub(crate) fn find_species(&self, key: &str, name: &str) -> Result<usize, Error> {
        self.species_index(name).ok_or_else(|| Error::unknown(key, "species", self.species.keys()))
    }
}
