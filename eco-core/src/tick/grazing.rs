use crate::body::{Life, Tag};
use crate::land::{GrassMap, Grid};
use crate::rules::Rules;

/// The rows of grass under one strip.
pub(super) struct Pasture<'a> {
    pub grid: Grid,
    pub top: i32,
    pub levels: &'a mut [u16],
}

/// What one grazer would like to eat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bite {
    patch: u32,
    slot: u32,
    share: f64,
}

impl Pasture<'_> {
    /// A `share` of one kind of grass at a place.
    #[inline]
    pub fn bite(&self, slot: usize, (x, y): (i32, i32), kind: usize, share: f64) -> Bite {
        let patch = self.grid.index(x, y - self.top, kind);
        Bite { patch: patch as u32, slot: slot as u32, share }
    }

    /// Feeds the grazers. Where they want more than a patch has, each gets the same share of its wish.
    pub fn serve(
        &mut self,
        rules: &Rules,
        bites: &mut Vec<Bite>,
        tags: &[i32],
        lives: &mut [Life],
    ) {
        let patch_energy = rules.scenario.grass.as_ref().map_or(0.0, |grass| grass.energy);
        let energy_per_step = patch_energy * Life::POINT / GrassMap::FULL;
        bites.sort_unstable_by_key(|bite| bite.patch);
        for rivals in bites.chunk_by(|a, b| a.patch == b.patch) {
            let level = &mut self.levels[rivals[0].patch as usize];
            let stock = u64::from(*level);
            let wish = |bite: &Bite| (stock as f64 * bite.share + 0.5) as u64;
            let wanted: u64 = rivals.iter().map(wish).sum();
            for bite in rivals {
                let (slot, wish) = (bite.slot as usize, wish(bite));
                let eaten = if wanted <= stock { wish } else { wish * stock / wanted } as u16;
                *level -= eaten;
                rules.kinds[Tag(tags[slot]).species()]
                    .feed(&mut lives[slot], (f64::from(eaten) * energy_per_step) as i32);
            }
        }
        bites.clear();
    }
}
