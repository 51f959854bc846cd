//! What a game's events sound like.

use crate::toolkit::sound::{Part, Voice::*};
use tetris_core::{End, Event, Spin};

/// A beat of the countdown. The last, as the game begins, is higher.
pub fn count(is_last: bool) -> Part {
    Part::melody(Bell, 0.14, 0.06, if is_last { "A5 - - -" } else { "A4 -" })
}

pub fn of(event: Event) -> Option<Part> {
    let (voice, gain, step_seconds, notes) = match event {
        Event::Moved => (Pluck, 0.06, 0.03, "A4"),
        Event::Turned => (Pluck, 0.09, 0.03, "E5 A5"),
        Event::Held => (Bell, 0.12, 0.05, "A5 E5 -"),
        Event::Locked { .. } => (Drum, 0.2, 0.15, "D2"),
        Event::Cleared(clear) if clear.lines == 4 || clear.spin != Spin::None => {
            (Bell, 0.24, 0.05, "A4 E5 A5 B5 E6 A6 - - - - - -")
        }
        Event::Cleared(_) => (Bell, 0.2, 0.05, "E5 A5 E6 - - -"),
        Event::LevelUp(_) => (Reed, 0.2, 0.08, "G5 . G5 C6 E6 G6 - -"),
        Event::GarbageRose { .. } => (Bass, 0.3, 0.06, "E2 D#2 D2 -"),
        Event::GameOver(End::Goal) => (Reed, 0.24, 0.11, "C5 E5 G5 C6 - G5 C6 E6 - - - -"),
        Event::GameOver(_) => (Reed, 0.22, 0.16, "E5 C5 A4 F4 E4 - A3 - - -"),
        _ => return None,
    };
    Some(Part::melody(voice, gain, step_seconds, notes))
}
