//! The flocking example's rules again, with a loop over the neighbours in place of `Turn::herd`. Rules
//! that need more than sums are written this way.

use eco_core::{Behaviour, Point, Turn};
use serde::{Deserialize, Serialize};

use crate::flocking::example::Flocking;

#[derive(Serialize, Deserialize)]
pub struct Looped(pub Flocking);

impl Behaviour for Looped {
    const NAME: &str = "flocking in a loop";

    fn reach(&self) -> f64 {
        self.0.sight
    }

    fn turn(&self, me: &mut Turn) {
        let Flocking { sight, cohesion, alignment, separation, too_near } = self.0;
        let others = me.neighbours(sight);
        let count = others.len();
        let mut offsets = Point::ZERO;
        let mut headings = Point::ZERO;
        for other in others {
            offsets += other.offset();
            headings += other.heading();
        }
        if count > 0 {
            let crowding: Point = me.neighbours(too_near).map(|other| other.offset()).sum();
            let urge = offsets * cohesion + headings * alignment - crowding * separation;
            me.head(me.heading() + urge / count as f64);
        }
    }
}
