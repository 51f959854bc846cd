//! Taking over animals. A learning agent steers all of them on every tick, so this is a hot loop.

use std::hint::select_unpredictable;

use crate::body::Tag;
use crate::geometry::Heading;
use crate::population::{ById, Population};
use crate::rules::Rules;
use crate::strips::{Private, Shown};
use crate::{Activity, Point};

/// A list that names one in this many animals is worth a pass over them all.
const WORTH_A_PASS_ONE_IN: u64 = 8;
/// Far over any speed. The square of two such parts still fits an `f32`.
const LONGEST_PART: f64 = 1e18;

/// A velocity, in half of the memory.
#[derive(Clone, Copy, PartialEq)]
struct Course {
    /// It means nothing at a speed of 0.
    heading: Heading,
    speed: f32,
}

impl Course {
    const NONE: Self = Self { heading: Heading::from_parts(0, 0), speed: -1.0 };

    #[inline(always)]
    fn of(velocity: &Point) -> Self {
        let [x, y] =
            [velocity.x, velocity.y].map(|part| part.clamp(-LONGEST_PART, LONGEST_PART) as f32);
        let squared = x * x + y * y;
        // A square that has lost its precision gives no direction.
        let speed = if squared >= f32::MIN_POSITIVE { squared.sqrt() } else { 0.0 };
        Self { heading: Heading::along_floats(x, y), speed }
    }
}

/// The velocities are finite, and as many as the ids.
pub(crate) fn steer(rules: &Rules, ids: &[u64], velocities: &[Point], population: &mut Population) {
    let living = population.living();
    let courses: Vec<Course> = velocities.iter().map(Course::of).collect();
    if ids.len() as u64 * WORTH_A_PASS_ONE_IN >= living
        && let Some(by_id) = ById::new(ids, courses.iter().copied(), Course::NONE, living)
    {
        let strips = &mut population.strips;
        let mut courses = courses;
        for (shown, private) in strips.shown.iter_mut().zip(&mut strips.private) {
            by_id.gather(&shown.id, &mut courses);
            set_courses(rules, shown, private, 0, &courses);
        }
        return;
    }
    for (row, place) in population.find_all(ids) {
        let (strip, slot) = place.indices();
        let strips = &mut population.strips;
        set_courses(
            rules,
            &mut strips.shown[strip],
            &mut strips.private[strip],
            slot,
            &[courses[row as usize]],
        );
    }
}

/// Of the animals from the slot `first` on.
fn set_courses(
    rules: &Rules,
    shown: &mut Shown,
    private: &mut Private,
    first: usize,
    courses: &[Course],
) {
    let slots = first..first + courses.len();
    let xs = &shown.x[slots.clone()];
    let ys = &shown.y[slots.clone()];
    let tags = &mut shown.tag[slots.clone()];
    let headings = &mut private.heading[slots.clone()];
    let paces = &mut private.pace[slots.clone()];
    let lives = &mut private.life[slots];
    for (index, course) in courses.iter().enumerate() {
        if course.speed < 0.0 {
            continue;
        }
        let kind = &rules.kinds[Tag(tags[index]).species()];
        let life = &mut lives[index];
        life.throttle = kind.throttle_for(life, course.speed.into());
        life.activity = Activity::Steered;
        paces[index] = rules.pace(kind, life, xs[index], ys[index]);
        headings[index] = select_unpredictable(course.speed > 0.0, course.heading, headings[index]);
        tags[index] |= Tag::STEERED;
    }
}
