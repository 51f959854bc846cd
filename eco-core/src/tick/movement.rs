use fearless_simd::Simd;

use crate::body::{Body, Tag};
use crate::geometry::Heading;
use crate::lanes::find;
use crate::rules::Rules;
use crate::strips::{Private, Shown, put, take};

/// Animals that one pass of the vector loop moves before those at a wall are seen to.
const BATCH: usize = 256;

/// Moves each animal one tick along its heading. One that would leave the world stays, and reverses.
#[inline(always)]
pub(super) fn walk<S: Simd>(
    simd: S,
    rules: &Rules,
    shown: &mut Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
) {
    let mut blocked = [0; BATCH];
    for start in (0..shown.x.len()).step_by(BATCH) {
        let batch = start..shown.x.len().min(start + BATCH);
        let (xs, ys) = (&mut shown.x[batch.clone()], &mut shown.y[batch.clone()]);
        let (tags, paces) = (&shown.tag[batch.clone()], &private.pace[batch.clone()]);
        let (headings, blocked) = (&mut private.heading[batch], &mut blocked[..xs.len()]);
        if stride(rules, xs, ys, tags, headings, paces, blocked) {
            for slot in find(simd, blocked, 1, (1, 2), found).iter().map(|&slot| slot as usize) {
                headings[slot] = turned_back(
                    rules,
                    xs[slot],
                    ys[slot],
                    Tag(tags[slot]),
                    headings[slot],
                    paces[slot],
                );
            }
        }
    }
}

/// Moves those that stay inside, marks the others, and tells whether there were any.
#[inline(always)]
fn stride(
    rules: &Rules,
    xs: &mut [i32],
    ys: &mut [i32],
    tags: &[i32],
    headings: &[Heading],
    paces: &[i32],
    blocked: &mut [i32],
) -> bool {
    let mut any = 0;
    for slot in 0..xs.len() {
        let (dx, dy) = headings[slot].stride(paces[slot]);
        let (x, y) = (xs[slot], ys[slot]);
        let free =
            -i32::from(rules.holds(x.wrapping_add(dx), y.wrapping_add(dy), Tag(tags[slot]).half()));
        (xs[slot], ys[slot]) = (x.wrapping_add(dx & free), y.wrapping_add(dy & free));
        blocked[slot] = !free;
        any |= !free;
    }
    any != 0
}

/// In a corner the way back can be blocked too, and the animal would turn for ever: it makes for the middle.
fn turned_back(rules: &Rules, x: i32, y: i32, tag: Tag, heading: Heading, pace: i32) -> Heading {
    let back = heading.reversed();
    let (dx, dy) = back.stride(pace);
    if rules.holds(x + dx, y + dy, tag.half()) {
        return back;
    }
    Heading::try_along(rules.width / 2 - x, rules.height / 2 - y).unwrap_or(back)
}

/// Takes out the animals that have walked off this strip.
#[inline(always)]
pub(super) fn emigrate<S: Simd>(
    simd: S,
    (top, bottom): (i32, i32),
    shown: &mut Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
    leavers: &mut Vec<Body>,
) {
    leavers.clear();
    leavers.reserve(shown.y.len() / 32); // far more than usually leave
    // Last first, so that the animal that fills a slot is never one that leaves.
    for &slot in find(simd, &shown.y, !0, (bottom, top), found).iter().rev() {
        leavers.push(take(shown, private, slot as usize));
    }
}

/// Takes in those of a neighbour's leavers that have walked onto this strip.
pub(super) fn immigrate(
    (top, bottom): (i32, i32),
    shown: &mut Shown,
    private: &mut Private,
    leavers: &[Body],
) {
    leavers
        .iter()
        .filter(|body| (top..bottom).contains(&body.y))
        .for_each(|&body| put(shown, private, body));
}
