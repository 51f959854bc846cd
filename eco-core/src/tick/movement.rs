//! Moving the animals of one strip, and handing them on to the next.

use fearless_simd::Simd;

use super::moment::Moment;
use super::walls::Walker;
use crate::body::{Body, Pace, Tag};
use crate::geometry::Heading;
use crate::lanes::find;
use crate::strips::{Private, Shown, put, take};

/// Animals that one pass of the vector loop moves before those at a wall are seen to.
const BATCH: usize = 256;

/// Moves each animal one tick along its heading, or along the wall that is in its way.
#[inline(always)]
pub(super) fn walk<S: Simd>(
    simd: S,
    now: &Moment,
    shown: &mut Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
) {
    let mut blocked = [0; BATCH];
    for start in (0..shown.x.len()).step_by(BATCH) {
        let batch = start..shown.x.len().min(start + BATCH);
        let blocked = &mut blocked[..batch.len()];
        let any_blocked = stride(
            now,
            &mut shown.x[batch.clone()],
            &mut shown.y[batch.clone()],
            &shown.tag[batch.clone()],
            &private.heading[batch.clone()],
            &private.pace[batch],
            blocked,
        );
        if any_blocked {
            for &index in find(simd, blocked, 1, (1, 2), found) {
                meet_wall(now, shown, private, start + index as usize);
            }
        }
    }
}

/// Moves those that stay inside, marks the others, and tells whether there were any.
#[inline(always)]
fn stride(
    now: &Moment,
    xs: &mut [i32],
    ys: &mut [i32],
    tags: &[i32],
    headings: &[Heading],
    paces: &[Pace],
    blocked: &mut [i32],
) -> bool {
    // Masks take the place of branches, and nothing checks for overflow, so that the loop vectorises.
    let mut any = 0;
    for slot in 0..xs.len() {
        let (dx, dy) = headings[slot].stride(paces[slot].distance(now.dither), now.dither);
        let half = Tag(tags[slot]).half();
        let inside = now.rules.holds(xs[slot].wrapping_add(dx), ys[slot].wrapping_add(dy), half);
        let free = -i32::from(inside);
        xs[slot] = xs[slot].wrapping_add(dx & free);
        ys[slot] = ys[slot].wrapping_add(dy & free);
        blocked[slot] = !free;
        any |= !free;
    }
    any != 0
}

/// An animal with a goal runs along the wall. Any other stays, and reverses.
fn meet_wall(now: &Moment, shown: &mut Shown, private: &mut Private, slot: usize) {
    let walker = Walker {
        rules: now.rules,
        x: shown.x[slot],
        y: shown.y[slot],
        half: Tag(shown.tag[slot]).half(),
        distance: private.pace[slot].distance(now.dither),
    };
    let heading = &mut private.heading[slot];
    // Where nobody has turns nobody has a goal, and the animal's life need not be fetched.
    if now.rules.follows_walls && now.rules.has_turns && private.life[slot].activity.has_goal() {
        let (x, y) = walker.way_along_the_wall(*heading);
        *heading = Heading::along(x, y);
        shown.x[slot] += x * walker.distance;
        shown.y[slot] += y * walker.distance;
    } else {
        *heading = walker.turned_back(*heading, now.dither);
    }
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
    for body in leavers {
        if (top..bottom).contains(&body.y) {
            put(shown, private, *body);
        }
    }
}
