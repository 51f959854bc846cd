//! Moving the animals of one strip, and handing them on to the next.

use std::ops::Range;

use fearless_simd::Simd;

use super::moment::Moment;
use super::walls::Walker;
use crate::body::{Body, Tag};
use crate::geometry::Heading;
use crate::land::TerrainMap;
use crate::lanes::find;
use crate::strips::{Private, Shown, put, take};

/// Animals that one pass of the vector loop moves before those that it left are seen to.
const BATCH: usize = 256;

/// Moves each animal one tick along its heading, or along what is in its way.
#[inline(always)]
pub(super) fn walk<S: Simd>(
    simd: S,
    now: &Moment,
    shown: &mut Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
) {
    let mut left = [0; BATCH];
    for start in (0..shown.x.len()).step_by(BATCH) {
        let batch = start..shown.x.len().min(start + BATCH);
        let left = &mut left[..batch.len()];
        let any_left = match &now.rules.ground {
            None => stride(now, shown, private, batch, left, |_, _| true),
            Some(ground) => {
                let TerrainMap { across, down, .. } = *ground.map;
                let in_one_cell = |(x, y), (to_x, to_y)| {
                    (across.of(x) == across.of(to_x)) & (down.of(y) == down.of(to_y))
                };
                stride(now, shown, private, batch, left, in_one_cell)
            }
        };
        if !any_left {
            continue;
        }
        if let Some(ground) = &now.rules.ground {
            let indices = find(simd, left, 1, (1, 2), found);
            ground.map.warm_cache(&shown.x[start..], &shown.y[start..], indices);
            stride_to_like_cells(now, &ground.map, shown, private, start, indices, left);
        }
        for &index in find(simd, left, 1, (1, 2), found) {
            stride_with_care(now, shown, private, start + index as usize);
        }
    }
}

/// Moves those that stay inside the world on plain ground, marks the others, and tells whether there
/// were any.
#[inline(always)]
fn stride(
    now: &Moment,
    shown: &mut Shown,
    private: &Private,
    batch: Range<usize>,
    left: &mut [i32],
    is_plain: impl Fn((i32, i32), (i32, i32)) -> bool,
) -> bool {
    let xs = &mut shown.x[batch.clone()];
    let ys = &mut shown.y[batch.clone()];
    let tags = &shown.tag[batch.clone()];
    let headings = &private.heading[batch.clone()];
    let paces = &private.pace[batch];
    let left = &mut left[..xs.len()];
    let space = now.rules.space;
    let dither = now.dither;
    // Masks take the place of branches, and nothing checks for overflow, so that the loop vectorises.
    let mut any = 0;
    for slot in 0..xs.len() {
        let (dx, dy) = headings[slot].stride(paces[slot].distance(dither), dither);
        let from = (xs[slot], ys[slot]);
        let to = (from.0.wrapping_add(dx), from.1.wrapping_add(dy));
        let free = -i32::from(space.holds(to.0, to.1, Tag(tags[slot]).half()) & is_plain(from, to));
        xs[slot] = from.0.wrapping_add(dx & free);
        ys[slot] = from.1.wrapping_add(dy & free);
        left[slot] = !free;
        any |= !free;
    }
    any != 0
}

/// Moves those that step to a next cell of the same terrain, and unmarks them in `left`. On a fine
/// map that is most strides.
#[inline(always)]
fn stride_to_like_cells(
    now: &Moment,
    map: &TerrainMap,
    shown: &mut Shown,
    private: &Private,
    start: usize,
    indices: &[i32],
    left: &mut [i32],
) {
    for &index in indices {
        let slot = start + index as usize;
        let (dx, dy) =
            private.heading[slot].stride(private.pace[slot].distance(now.dither), now.dither);
        let x = shown.x[slot];
        let y = shown.y[slot];
        let stays_inside = now.rules.space.holds(x + dx, y + dy, Tag(shown.tag[slot]).half());
        let inside = -i32::from(stays_inside);
        let is_free =
            stays_inside & map.is_next_and_alike((x, y), (x + (dx & inside), y + (dy & inside)));
        let free = -i32::from(is_free);
        shown.x[slot] = x + (dx & free);
        shown.y[slot] = y + (dy & free);
        left[index as usize] = !free;
    }
}

/// A stride to another terrain or over an edge. If the way is blocked, a steered animal slides, one with
/// a goal runs along the obstacle, and any other stays and reverses.
#[inline]
fn stride_with_care(now: &Moment, shown: &mut Shown, private: &mut Private, slot: usize) {
    let rules = now.rules;
    let tag = Tag(shown.tag[slot]);
    let distance = private.pace[slot].distance(now.dither);
    let walker = Walker { rules, x: shown.x[slot], y: shown.y[slot], tag, distance };
    let heading = &mut private.heading[slot];
    let wanted = heading.stride(distance, now.dither);
    let (dx, dy) = if walker.can_go(wanted) {
        wanted
    } else if tag.is_steered() {
        walker.slide(wanted)
    } else if rules.follows_walls
        // Where nobody has turns nobody has a goal, and the animal's life need not be fetched.
        && rules.has_turns
        && private.life[slot].activity.has_goal()
        && let Some((x, y)) = walker.way_along_the_wall(*heading)
    {
        *heading = Heading::along(x, y);
        (x * distance, y * distance)
    } else {
        *heading = walker.turned_back(*heading, now, &shown.id[slot]);
        return;
    };
    let x = rules.space.x.wrapped(walker.x + dx);
    let y = rules.space.y.wrapped(walker.y + dy);
    shown.x[slot] = x;
    shown.y[slot] = y;
    if let Some(ground) = &rules.ground
        && ground.speed_at(x, y) != ground.speed_at(walker.x, walker.y)
    {
        private.pace[slot] = rules.pace(&rules.kinds[tag.species()], &private.life[slot], x, y);
    }
}

/// Takes out the animals that are off this strip. Those that are past the next one too are strays.
#[inline(always)]
pub(super) fn emigrate<S: Simd>(
    simd: S,
    (top, bottom): (i32, i32),
    shown: &mut Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
    leavers: &mut Vec<Body>,
    strays: &mut Vec<Body>,
) {
    leavers.clear();
    leavers.reserve(shown.y.len() / 32); // far more than usually leave
    // Last first, so that the animal that fills a slot is never one that leaves.
    for &slot in find(simd, &shown.y, !0, (bottom, top), found).iter().rev() {
        let body = take(shown, private, slot as usize);
        let beyond = if body.y < top { top - 1 - body.y } else { body.y - bottom };
        if beyond < bottom - top { leavers.push(body) } else { strays.push(body) }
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
