use super::World;
use crate::body::Body;
use crate::dice::absorb;
use crate::{Counts, GrassMap};

impl World {
    /// A hash of everything that changes during a run. Equal worlds have equal digests on any machine.
    pub fn digest(&self) -> u64 {
        // A sum does not depend on the order in which animals are stored.
        let animals = self.strips.bodies().map(hash).fold(0, u64::wrapping_add);
        let grass = self.grass.as_ref().map_or(0, GrassMap::digest);
        let run = [self.seed, self.tick, self.next_id, self.contacts, self.changes, animals, grass];
        let sky = [self.sky.weather as u64, self.sky.until, self.sky.pond_depth.into()];
        let digest = run
            .into_iter()
            .chain(sky)
            .chain(self.counts.iter().flat_map(Counts::numbers))
            .chain((self.first_seed != self.seed).then_some(self.first_seed))
            .fold(0, absorb);
        self.escapes.absorbed_by(digest)
    }
}

#[inline]
fn hash(Body { id, x, y, tag, heading, life, pace: _ }: Body) -> u64 {
    let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    let four =
        |parts: [u16; 4]| parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part));
    let (heading_x, heading_y) = heading.parts();
    let looks = four([heading_x as u16, heading_y as u16, life.speed_gene.0, life.sight_gene.0]);
    let doings = pair(life.captures as i32, (tag.species() as i32) << 8 | life.activity as i32);
    [pair(x, y), looks, doings, pair(life.energy, life.water), life.born as u64, life.ready_at]
        .into_iter()
        .fold(absorb(0, id), absorb)
}
