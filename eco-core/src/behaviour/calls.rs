//! Calling a behaviour for one strip's animals.

use fearless_simd::Simd;

use super::named::Hooks;
use super::outlook::{Lookout, Outlook};
use super::turn::{Occasion, Turn};
use crate::lanes::room;
use crate::strips::Private;
use crate::tick::Outcome;

/// One thread's buffers for a behaviour.
#[derive(Debug, Default)]
pub(crate) struct Desk {
    pub lookout: Lookout,
    pub calls: Calls,
}

#[derive(Debug, Default)]
pub(crate) struct Calls {
    due: Vec<i32>,
    /// The sorted animals to call it for.
    chosen: Vec<u32>,
    /// For each slot, which of the outcome's rewritten rows holds its new marks.
    rewritten: Vec<Option<u32>>,
    /// For each member, whether it has died in this tick. Asking its life would wait for memory.
    is_dead: Vec<bool>,
}

impl Calls {
    pub fn begin(&mut self, outlook: &Outlook) {
        self.rewritten.clear();
        if outlook.marks.width() > 0 {
            self.rewritten.resize(outlook.nearby.own.id.len(), None);
        }
    }

    /// This strip's dying are the last in the outcome's list.
    fn note_the_dead(&mut self, outlook: &Outlook, outcome: &Outcome) {
        let nearby = outlook.nearby;
        self.is_dead.clear();
        self.is_dead.resize(nearby.len, false);
        for place in outcome.dying.iter().rev().take_while(|it| it.strip as usize == nearby.strip) {
            self.is_dead[place.slot as usize] = true;
        }
    }

    #[inline(always)]
    pub fn take_turns<S: Simd>(
        &mut self,
        simd: S,
        hooks: &dyn Hooks,
        outlook: &Outlook,
        private: &mut Private,
        outcome: &mut Outcome,
    ) {
        let nearby = outlook.nearby;
        self.note_the_dead(outlook, outcome);
        let is_alive = |member: usize| !self.is_dead[member];
        let due = outlook.now.whose_turn(simd, &nearby.tag[..nearby.len], &mut self.due);
        let chosen =
            own_among(outlook, due.iter().map(|&index| index as usize), is_alive, &mut self.chosen);
        let mut me =
            Turn::new(outlook, Occasion::Turn, chosen, private, outcome, &mut self.rewritten);
        for nth in 0..chosen.len() {
            me.become_animal(nth);
            hooks.turn(&mut me);
        }
    }

    pub fn touch(
        &mut self,
        hooks: &dyn Hooks,
        outlook: &Outlook,
        is_touched: impl Fn(usize) -> bool,
        private: &mut Private,
        outcome: &mut Outcome,
    ) {
        self.note_the_dead(outlook, outcome);
        let is_wanted = |member: usize| is_touched(member) & !self.is_dead[member];
        let chosen = own_among(outlook, 0..outlook.nearby.len, is_wanted, &mut self.chosen);
        let mut me =
            Turn::new(outlook, Occasion::Touch, chosen, private, outcome, &mut self.rewritten);
        for nth in 0..chosen.len() {
            me.become_animal(nth);
            hooks.touch(&mut me);
        }
    }
}

/// Those of some sorted animals that are the strip's own, and wanted by their member's number.
#[inline(always)]
fn own_among<'a>(
    outlook: &Outlook,
    indices: impl Iterator<Item = usize>,
    is_wanted: impl Fn(usize) -> bool,
    chosen: &'a mut Vec<u32>,
) -> &'a [u32] {
    let nearby = outlook.nearby;
    let chosen = room(chosen, nearby.len);
    let mut count = 0;
    for index in indices {
        // Always write, and count only a match: there is no branch to mispredict.
        let member = nearby.member[index] as usize;
        chosen[count] = index as u32;
        count += usize::from((member < nearby.own.id.len()) & is_wanted(member));
    }
    &chosen[..count]
}
