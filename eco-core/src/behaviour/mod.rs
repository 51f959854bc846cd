//! The user's own rules, which run inside the tick.

mod calls;
mod circle;
mod herd;
mod lineup;
mod named;
mod neighbours;
mod outlook;
mod turn;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use calls::Desk;
pub use herd::Herd;
pub use named::NamedBehaviour;
pub(crate) use named::{Hooks, Loader, load, load_none};
pub use neighbours::{Neighbour, Neighbours};
pub(crate) use outlook::Outlook;
pub use turn::Turn;

/// Your own rules. They run inside the tick, for every animal and on every thread.
///
/// A call reads the others as they were before any turn of this tick, draws from the animal's own dice,
/// and writes only that animal. So the obvious code gives one digest at any thread count and across a
/// save. Only two things break that: state of your own, such as a static or a clock, and the float
/// functions that differ between machines, such as `sin`, `exp` and `powf`. Keep state in marks, and
/// use [`Point::rotated`](crate::Point::rotated) and [`Turn::chance_per_second`].
///
/// The type's fields are its parameters. They are stored in the scenario, where
/// [`Input::set`](crate::Input::set) and the schedule can change them as `behaviour.parameters.FIELD`.
///
/// ```
/// use eco_core::{Behaviour, Input, Scenario, Species, Turn, World};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Rumour {
///     rate: f64,
/// }
///
/// impl Behaviour for Rumour {
///     const NAME: &str = "rumour";
///
///     fn reach(&self) -> f64 {
///         30.0
///     }
///
///     fn turn(&self, me: &mut Turn) {
///         let tellers = me.neighbours(30.0).filter(|other| other.mark("knows") > 0.0).count();
///         if me.chance_per_second(self.rate * tellers as f64) {
///             me.set_mark("knows", 1.0);
///         }
///     }
/// }
///
/// let mut crow = Species::new(300, 5.0, 40.0);
/// crow.marks.insert("knows".into(), 0.0);
/// let mut scenario = Scenario::new(400.0, 400.0);
/// scenario.species.insert("crow".into(), crow);
///
/// let mut world = World::with_behaviour(scenario, 1, &Rumour { rate: 2.0 })?;
/// world.step(&[Input::mark(0, "knows", 1.0)]);
/// while world.seconds() < 20.0 {
///     world.step(&[]);
/// }
/// assert!(world.animals().all(|crow| crow.mark("knows") == Some(1.0)));
/// # Ok::<(), eco_core::Error>(())
/// ```
pub trait Behaviour: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in stored worlds. Give it a new one when a change would make old replays go another way.
    const NAME: &'static str;

    /// The largest radius that it gives to [`Turn::neighbours`] or [`Turn::herd`], from 0 to 40,000
    /// world units. A larger one makes every tick slower.
    fn reach(&self) -> f64 {
        0.0
    }

    /// Called on each animal's turn, once the built-in rules have made their plan for it, which this may
    /// replace. Turns come every `world.turn_every` seconds.
    fn turn(&self, _me: &mut Turn) {}

    /// Called on every tick on which an animal's box overlaps any others, which
    /// [`Turn::touching`] gives. It comes after the turn, and after the animal has turned away from them.
    fn touch(&self, _me: &mut Turn) {}
}
