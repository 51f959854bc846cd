//! A k-d tree of one species' animals. Each node is cut across the middle of its longer side, which
//! takes one pass and copes with any clustering.

use super::Search;
use crate::space::{Space, squared};
use crate::strips::Place;

const LEAF_LEN: usize = 24;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub at: [i32; 2],
    pub place: Place,
}

/// A run of the entries, and the rectangle around them.
#[derive(Clone, Copy, Debug)]
struct Node {
    min: [i32; 2],
    max: [i32; 2],
    /// Of their coordinates.
    sum: [i64; 2],
    start: u32,
    end: u32,
    /// The first child is the next node. A leaf has 0 here.
    second_child: u32,
}

#[derive(Debug)]
pub(super) struct Tree {
    entries: Vec<Entry>,
    nodes: Vec<Node>,
}

impl Node {
    /// The square of the distance to its rectangle.
    #[inline]
    fn gap(&self, space: Space, (x, y): (i32, i32)) -> i64 {
        squared((
            space.x.gap(x, self.min[0], self.max[0]),
            space.y.gap(y, self.min[1], self.max[1]),
        ))
    }
}

impl Tree {
    pub fn new(entries: Vec<Entry>) -> Self {
        let len = entries.len();
        let mut tree = Self { entries, nodes: Vec::with_capacity(len / 6 + 1) };
        if len > 0 {
            tree.add_node(0, len);
        }
        tree
    }

    fn add_node(&mut self, start: usize, end: usize) {
        let entries = &mut self.entries[start..end];
        let mut min = [i32::MAX; 2];
        let mut max = [0; 2];
        let mut sum = [0; 2];
        for entry in &*entries {
            for axis in 0..2 {
                min[axis] = min[axis].min(entry.at[axis]);
                max[axis] = max[axis].max(entry.at[axis]);
                sum[axis] += i64::from(entry.at[axis]);
            }
        }
        let index = self.nodes.len();
        self.nodes.push(Node {
            min,
            max,
            sum,
            start: start as u32,
            end: end as u32,
            second_child: 0,
        });
        if entries.len() <= LEAF_LEN || min == max {
            return;
        }

        let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
        let middle = min[axis].midpoint(max[axis]);
        let mut low_end = 0;
        for next in 0..entries.len() {
            // Always swap, and count only a low one: there is no branch to mispredict.
            let is_low = entries[next].at[axis] <= middle;
            entries.swap(low_end, next);
            low_end += usize::from(is_low);
        }
        self.add_node(start, start + low_end);
        self.nodes[index].second_child = self.nodes.len() as u32;
        self.add_node(start + low_end, end);
    }

    fn entries_of(&self, node: &Node) -> &[Entry] {
        &self.entries[node.start as usize..node.end as usize]
    }

    pub fn search(&self, space: Space, from: (i32, i32), search: &mut impl Search) {
        if self.nodes.first().is_some_and(|root| root.gap(space, from) <= search.limit()) {
            self.search_node(0, space, from, search);
        }
    }

    fn search_node(&self, index: usize, space: Space, from: (i32, i32), search: &mut impl Search) {
        let node = &self.nodes[index];
        if node.second_child == 0 {
            for entry in self.entries_of(node) {
                let offset = space.offset(from, entry.at.into());
                if squared(offset) <= search.limit() {
                    search.offer(entry.place, offset);
                }
            }
            return;
        }
        let children = [index + 1, node.second_child as usize];
        let [first, second] = children.map(|child| (self.nodes[child].gap(space, from), child));
        // What the nearer child holds often rules the other out.
        for (gap, child) in [first.min(second), first.max(second)] {
            if gap <= search.limit() {
                self.search_node(child, space, from, search);
            }
        }
    }

    /// The sum of the offsets to the entries whose squared distance is within a limit.
    pub fn sum_of_offsets(&self, space: Space, from: (i32, i32), limit: i64) -> (i64, i64) {
        let mut total = [0; 2];
        if !self.nodes.is_empty() {
            self.add_offsets(0, space, from, limit, &mut total);
        }
        total.into()
    }

    fn add_offsets(
        &self,
        index: usize,
        space: Space,
        from: (i32, i32),
        limit: i64,
        total: &mut [i64; 2],
    ) {
        let node = &self.nodes[index];
        if node.gap(space, from) > limit {
            return;
        }
        let to_min: [i32; 2] = space.offset(from, node.min.into()).into();
        let to_max: [i32; 2] = space.offset(from, node.max.into()).into();
        let furthest = |axis: usize| to_min[axis].abs().max(to_max[axis].abs());
        // If the short way to its two corners is not the same way round, the node lies both ways.
        let is_one_way = to_min[0] <= to_max[0] && to_min[1] <= to_max[1];
        if is_one_way && squared((furthest(0), furthest(1))) <= limit {
            let count = i64::from(node.end - node.start);
            for axis in 0..2 {
                total[axis] += node.sum[axis] + count * i64::from(to_min[axis] - node.min[axis]);
            }
        } else if node.second_child == 0 {
            for entry in self.entries_of(node) {
                let offset = space.offset(from, entry.at.into());
                let is_in_range = i64::from(squared(offset) <= limit);
                total[0] += is_in_range * i64::from(offset.0);
                total[1] += is_in_range * i64::from(offset.1);
            }
        } else {
            self.add_offsets(index + 1, space, from, limit, total);
            self.add_offsets(node.second_child as usize, space, from, limit, total);
        }
    }
}
