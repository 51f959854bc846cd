//! The tunes and the effects, as notes.

use super::synth::{Part, Voice::*};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tune {
    #[default]
    Lanterns,
    Waterhole,
    Stampede,
}

impl Tune {
    pub const ALL: [Self; 3] = [Self::Lanterns, Self::Waterhole, Self::Stampede];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The parts, each of which repeats.
    pub(super) fn parts(self) -> Vec<Part> {
        let (eighth, lead, melody, chords, bass, harmony, drums) = match self {
            // A brisk dance in A minor.
            Self::Lanterns => (
                30.0 / 132.0,
                Reed,
                "A4 . C5 E5 A5 - G5 E5 | F5 - E5 C5 A4 - C5 D5 | E5 - G5 E5 C5 - D5 E5 | D5 - - B4 G4 - . . |
                 A4 . C5 E5 A5 - B5 C6 | A5 - F5 A5 G5 - F5 E5 | D5 F5 A5 F5 E5 - D5 C5 | B4 - G#4 B4 E5 - - . |
                 C5 - F5 - A5 - G5 F5 | D5 - G5 - B5 - A5 G5 | E5 G5 B5 G5 E5 - D5 E5 | C5 - - A4 E5 - - . |
                 F5 - E5 D5 A5 - F5 D5 | B4 D5 G5 F5 E5 - D5 B4 | C5 E5 G5 C6 B5 - G5 E5 | G#5 - E5 - B4 - . .",
                "A2m F2 C3 G2 | A2m F2 D2m E2 | F2 G2 E2m A2m | D2m G2 C3 E2",
                "0 - . 0 2 - 0 2",
                ". 4 5 4 . 4 6 5",
                "A1 . A6 . A4 . A6 A6",
            ),
            // A slow waltz in D.
            Self::Waterhole => (
                30.0 / 104.0,
                Bell,
                "F#5 - - A5 D6 - | B5 - - A5 F#5 - | G5 - B5 - D5 E5 | E5 - - - . . |
                 F#5 - - A5 D6 E6 | C#6 - A5 - F#5 - | B5 - G5 - E5 G5 | A5 - - - . . |
                 D6 - - B5 G5 - | C#6 - - A5 E5 - | A5 C#6 F#6 - E6 C#6 | D6 - B5 - - . |
                 G5 B5 E6 - D6 B5 | A5 - G5 - E5 C#5 | D5 - F#5 E5 D5 - | D5 - - - . .",
                "D2 B2m G2 A2 | D2 F#2m E2m A2 | G2 A2 F#2m B2m | E2m A2 D2 D2",
                "0 - - - 2 -",
                ". 5 6 7 6 5",
                ".",
            ),
            // A gallop in E dorian.
            Self::Stampede => (
                30.0 / 164.0,
                Reed,
                "E4 E4 . G4 . B4 A4 G4 | E4 - . D4 E4 - . . | D4 D4 . F#4 . A4 B4 A4 | C#5 - - A4 E4 - . . |
                 E4 E4 . G4 . B4 D5 E5 | D5 - B4 G4 B4 - . . | A4 C#5 E5 C#5 A4 - G4 A4 | B4 - - F#4 D#4 - . . |
                 G5 - - E5 - - C5 E5 | F#5 - - D5 - - A4 D5 | E5 . E5 D5 E5 G5 E5 D5 | B4 - - - . B4 D5 E5 |
                 G5 - - E5 - - G5 A5 | F#5 - - D5 - - E5 F#5 | D#5 . D#5 F#5 B5 - F#5 D#5 | B4 - A4 - F#4 - D#4 -",
                "E2m E2m D2 A2 | E2m G2 A2 B2 | C3 D3 E2m E2m | C3 D3 B2 B2",
                "0 0 3 0 0 3 0 2",
                "8 7 6 8 7 6 7 5",
                "A1 A6 A4 A6 A1 A1 A4 A6",
            ),
        };
        vec![
            Part::melody(lead, 0.2, eighth, melody),
            Part::accompaniment(Bass, 0.17, eighth, chords, bass),
            Part::accompaniment(Pluck, 0.08, eighth, chords, harmony),
            Part::melody(Drum, 0.13, eighth, drums),
        ]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Move,
    Turn,
    Hold,
    Lock,
    Clear,
    BigClear,
    LevelUp,
    Garbage,
    Win,
    Lose,
}

impl Effect {
    pub(super) fn part(self) -> Part {
        let (voice, gain, step_seconds, notes) = match self {
            Self::Move => (Pluck, 0.06, 0.03, "A4"),
            Self::Turn => (Pluck, 0.09, 0.03, "E5 A5"),
            Self::Hold => (Bell, 0.12, 0.05, "A5 E5 -"),
            Self::Lock => (Drum, 0.2, 0.15, "D2"),
            Self::Clear => (Bell, 0.2, 0.05, "E5 A5 E6 - - -"),
            Self::BigClear => (Bell, 0.24, 0.05, "A4 E5 A5 B5 E6 A6 - - - - - -"),
            Self::LevelUp => (Reed, 0.2, 0.08, "G5 . G5 C6 E6 G6 - -"),
            Self::Garbage => (Bass, 0.3, 0.06, "E2 D#2 D2 -"),
            Self::Win => (Reed, 0.24, 0.11, "C5 E5 G5 C6 - G5 C6 E6 - - - -"),
            Self::Lose => (Reed, 0.22, 0.16, "E5 C5 A4 F4 E4 - A3 - - -"),
        };
        Part::melody(voice, gain, step_seconds, notes)
    }
}
