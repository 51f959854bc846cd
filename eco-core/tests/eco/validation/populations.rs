//! The savanna as shipped: survival, cycles, and what more grass or no predators do.

use std::f64::consts::TAU;

use eco_core::{Cause, Point, Scenario, World};

use super::expect;
use crate::stage::*;

/// Seconds dropped from the start of a series.
const SETTLING: usize = 150;
/// Slower change than this is evolution, not a cycle.
const LONGEST_PERIOD: usize = 300;
pub const NO_PREDATORS: &str = "species.lion.count=0; species.tiger.count=0";

/// Prey and predators each second, until the time is up or a species is lost.
struct Series {
    prey: Vec<f64>,
    predators: Vec<f64>,
    world: World,
}

impl Series {
    fn of(scenario: &Scenario, seed: u64, seconds: usize) -> Self {
        let mut series =
            Self { prey: Vec::new(), predators: Vec::new(), world: world(scenario, seed) };
        while series.prey.len() < seconds && !series.lost_a_species() {
            run(&mut series.world, 60);
            let [deer, lion, tiger, zebra] = series.world.counts() else { panic!("four species") };
            series.prey.push((deer.living + zebra.living) as f64);
            series.predators.push((lion.living + tiger.living) as f64);
        }
        series
    }

    fn lost_a_species(&self) -> bool {
        self.world.counts().iter().any(|it| it.added > 0 && it.living == 0)
    }

    /// The 95th percentile of prey over the 5th.
    fn swing(&self) -> f64 {
        quantile(&self.prey[SETTLING..], 0.95) / quantile(&self.prey[SETTLING..], 0.05)
    }

    /// The period in seconds, and the share of it by which predators lag, at the cross-spectrum's peak.
    fn cycle(&self) -> (f64, f64) {
        const SHORTEST_PERIOD: usize = 20;
        /// One frequency's phase is noisy, so each is summed with this many on either side.
        const SMOOTHING: usize = 2;
        let span = self.prey.len() - SETTLING;
        let fewest = (span / LONGEST_PERIOD).max(2);
        let cross = |cycles: usize| {
            let period = span as f64 / cycles as f64;
            let (prey_height, prey_delay) = wave(&self.prey[SETTLING..], period);
            let (predator_height, predator_delay) = wave(&self.predators[SETTLING..], period);
            Point::new(prey_height * predator_height, 0.0)
                .rotated(TAU * (predator_delay - prey_delay))
        };
        let spectrum: Vec<Point> = (fewest..span / SHORTEST_PERIOD).map(cross).collect();
        let smoothed =
            spectrum.windows(2 * SMOOTHING + 1).map(|band| band.iter().copied().sum::<Point>());
        let peak =
            smoothed.zip(fewest + SMOOTHING..).max_by(|a, b| a.0.length().total_cmp(&b.0.length()));
        let (peak, cycles) = peak.expect("a series is long enough");
        (span as f64 / cycles as f64, peak.y.atan2(peak.x) / TAU)
    }
}

/// The height of a series' wave of this period, and the share of the period at which it peaks.
fn wave(series: &[f64], period: f64) -> (f64, f64) {
    let mut cosines = 0.0;
    let mut sines = 0.0;
    for (second, count) in series.iter().enumerate() {
        let angle = second as f64 / period * TAU;
        cosines += count * angle.cos();
        sines += count * angle.sin();
    }
    (cosines.hypot(sines), sines.atan2(cosines) / TAU)
}

fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() as f64 * share) as usize]
}

fn regrowth_times(factor: f64) -> Scenario {
    let mut scenario = Scenario::default();
    for rate in scenario.grass.as_mut().unwrap().regrowth.values_mut() {
        *rate *= factor;
    }
    scenario
}

#[test]
fn predators_lag_prey_by_a_quarter_of_a_cycle() {
    let series = Series::of(&Scenario::default(), 1001, 700);
    assert!(!series.lost_a_species());
    expect("swing", series.swing(), 2.0..);
    expect("period", series.cycle().0, 60.0..180.0);
    expect("lag", series.cycle().1, 0.20..0.36);
}

#[test]
#[ignore = "takes minutes"]
fn four_species_cycle_for_an_hour() {
    let hours = for_seeds(2001..2021, |seed| Series::of(&Scenario::default(), seed, 3600));
    assert!(hours.iter().flat_map(|it| it.world.counts()).all(|counts| counts.turned_away == 0));
    let whole: Vec<&Series> = hours.iter().filter(|it| !it.lost_a_species()).collect();
    expect("seeds of 20 with four species after an hour", whole.len() as f64, 19.0..);
    let each = |measure: fn(&Series) -> f64| whole.iter().map(|it| measure(it)).collect::<Vec<_>>();
    expect("median swing", quantile(&each(Series::swing), 0.5), 3.0..);
    expect("median period", quantile(&each(|it| it.cycle().0), 0.5), 60.0..170.0);
    expect("least lag", quantile(&each(|it| it.cycle().1), 0.0), 0.20..0.36);
    expect("greatest lag", quantile(&each(|it| it.cycle().1), 0.999), 0.20..0.36);
}

/// The paradox of enrichment: more food for the prey unsettles the system.
fn enrichment(seeds: u64, seconds: usize) {
    let runs =
        |factor| (1001..1001 + seeds).map(move |seed| Series::of(&enriched(factor), seed, seconds));
    let swing = |factor| quantile(&runs(factor).map(|it| it.swing()).collect::<Vec<_>>(), 0.5);
    let calm = swing(1.0);
    expect("median swing when calm", calm, 1.0..2.5);
    expect("with twice the food, over that", swing(2.0) / calm, 2.0..);
    let lost = |factor| mean(runs(factor).map(|it| it.lost_a_species().into()));
    expect("share of calm runs that lose a species", lost(1.0), ..0.1);
    expect("with eight times the food", lost(8.0), 0.55..);
}

/// A calm savanna as theory has it, with `factor` times its regrowth: small enough to be well mixed, with
/// predators limited by the time that a meal takes and not by each other, and no weather, thirst or evolution.
fn enriched(factor: f64) -> Scenario {
    let regrowth = 0.05 * factor;
    let mut changes = format!(
        "world.width=1500; world.height=1000; weather=off; water=off; grass.energy=50;
         grass.regrowth={{short={regrowth}, tall={regrowth}}};"
    );
    for (predator, prey, other) in [("lion", "zebra", "deer"), ("tiger", "deer", "zebra")] {
        let p = format!("species.{predator}");
        let q = format!("species.{prey}");
        changes += &format!(
            "{p}.count=50; {p}.size=16; {p}.evolution=off; {p}.passes_through=true;
             {p}.energy={{max=200, start=100, upkeep=6, sprint=1}};
             {p}.breeding={{every=2, min_age=4, min_energy=150, cost=70}};
             {p}.hunting={{meal=90, hungry_below=180, rest_after_meal=5, rest_after_miss=0.5}};
             {p}.hunting.escape={{{prey}=0.7, {other}=0.99}};
             {q}.count=130; {q}.evolution=off; {q}.grazing.bite=1; {q}.passes_through=true;"
        );
    }
    builtin("savanna", &changes)
}

#[test]
fn more_grass_makes_wilder_cycles() {
    enrichment(3, 600);
}

#[test]
#[ignore = "takes minutes"]
fn more_grass_makes_wilder_cycles_on_twenty_seeds() {
    enrichment(20, 900);
}

#[test]
fn without_predators_prey_level_off_at_what_the_grass_feeds() {
    let level = |factor| {
        let mut scenario = changed(regrowth_times(factor), &format!("{NO_PREDATORS}; weather=off"));
        scenario.scale_to(400).unwrap();
        let series = Series::of(&scenario, 1001, 400);
        let deer = &series.world.counts()[DEER];
        assert!(
            series.world.end().is_none()
                && deer.turned_away == 0
                && deer.died_of(Cause::Starved) > 0
        );
        expect("swing without predators", series.swing(), ..1.3);
        mean(series.prey[SETTLING..].iter().copied())
    };
    expect("prey with twice the regrowth, over before", level(1.0) / level(0.5), 1.7..2.2);
}
