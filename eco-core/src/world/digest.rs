//! The digest. What goes into it, and in what order, is part of the rules.

use super::World;
use crate::GrassMap;
use crate::body::Body;
use crate::dice::absorb;

impl World {
    /// A hash of everything that changes during a run. Equal worlds have equal digests on any machine.
    pub fn digest(&self) -> u64 {
        // A sum does not depend on the order in which animals are stored.
        let animals = self.population.strips.bodies().map(hash).fold(0, u64::wrapping_add);
        let grass = self.grass().map_or(0, GrassMap::digest);
        let sky = self.land.sky;
        let next_id = self.population.next_id();
        let run = [self.seed, self.tick, next_id, self.contacts, self.changes, animals, grass];

        let mut digest = run.into_iter().fold(0, absorb);
        digest =
            [sky.weather as u64, sky.until, sky.pond_depth.into()].into_iter().fold(digest, absorb);
        for counts in self.counts() {
            digest = counts.numbers().fold(digest, absorb);
        }
        // Later kinds of state count only where there are any, so that older digests hold.
        if self.first_seed != self.seed {
            digest = absorb(digest, self.first_seed);
        }
        if self.population.marks.width() > 0 {
            digest = absorb(digest, self.hash_of_marks());
        }
        self.escapes.absorbed_by(digest)
    }

    fn hash_of_marks(&self) -> u64 {
        let mut sum = 0_u64;
        for body in self.population.strips.bodies() {
            let marks = self.population.marks.row(body.life.marks_row);
            sum = sum
                .wrapping_add(marks.iter().map(|it| it.to_bits()).fold(absorb(0, body.id), absorb));
        }
        sum
    }
}

/// Fields are packed into as few words as they fit, since each word costs a round of the hash.
#[inline]
fn hash(Body { id, x, y, tag, heading, life, pace: _ }: Body) -> u64 {
    let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    let halves = |high: i32, low: i32| high << 16 | low & 0xffff;
    let (heading_x, heading_y) = heading.parts();
    let genes = halves(life.speed_gene.0.into(), life.sight_gene.0.into());
    let doing = halves(life.throttle.0.into(), (tag.species() as i32) << 8 | life.activity as i32);
    let words = [
        pair(x, y),
        pair(halves(heading_x, heading_y), genes),
        pair(life.captures as i32, doing),
        pair(life.energy, life.water),
        life.born as u64,
        life.ready_at,
    ];
    words.into_iter().fold(absorb(0, id), absorb)
}
