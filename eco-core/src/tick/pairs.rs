//! Listing the overlapping pairs between ticks, with the search that a tick uses.

use fearless_simd::{Level, dispatch};

use super::giants;
use super::neighbourhood::{Neighbourhood, Site};
use super::sweep::Sweep;
use crate::space::Space;
use crate::strips::{Reach, Strips};

/// The ids of each pair once, the lower first, in no particular order.
pub(crate) fn touching_pairs(
    level: Level,
    space: Space,
    reach: Reach,
    strips: &Strips,
) -> Vec<(u64, u64)> {
    let reach = Reach { fringe: 2 * reach.common_half, ..reach };
    let mut giants = Vec::new();
    giants::list(reach, &strips.shown, &mut giants);
    let site = Site { space, reach, shown: &strips.shown, height: strips.height, giants: &giants };
    let mut neighbourhood = Neighbourhood::default();
    let mut sweep = Sweep::default();
    let mut found = Vec::new();
    let mut pairs = Vec::new();
    for (strip, own) in strips.shown.iter().enumerate().filter(|(_, own)| !own.id.is_empty()) {
        dispatch!(level, simd => {
            let nearby = neighbourhood.survey(simd, &site, strip, &mut found);
            sweep.for_each_pair(simd, &nearby, |a, b| {
                // A pair is listed by the strip of its lower id.
                let (lower, higher) = if nearby.id(a) < nearby.id(b) { (a, b) } else { (b, a) };
                if (nearby.member[lower] as usize) < own.id.len() {
                    pairs.push((nearby.id(lower), nearby.id(higher)));
                }
            });
        });
    }
    pairs
}
