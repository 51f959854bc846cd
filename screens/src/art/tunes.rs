//! The tunes, as notes.

use crate::toolkit::sound::{Part, Voice, Voice::*};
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

    pub fn name(self) -> &'static str {
        match self {
            Self::Lanterns => "Lanterns",
            Self::Waterhole => "Waterhole",
            Self::Stampede => "Stampede",
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// The parts, each of which repeats.
    pub fn parts(self) -> Vec<Part> {
        let score = self.score();
        // A step is an eighth note, which is half a beat.
        let step = 30.0 / score.beats_a_minute;
        vec![
            Part::melody(score.lead, 0.2, step, score.melody),
            Part::accompaniment(Bass, 0.17, step, score.chords, score.bass),
            Part::accompaniment(Pluck, 0.08, step, score.chords, score.harmony),
            Part::melody(Drum, 0.13, step, score.drums),
        ]
    }

    fn score(self) -> Score {
        match self {
            // A brisk dance in A minor.
            Self::Lanterns => Score {
                beats_a_minute: 132.0,
                lead: Reed,
                melody: "A4 . C5 E5 A5 - G5 E5 | F5 - E5 C5 A4 - C5 D5 | E5 - G5 E5 C5 - D5 E5 | D5 - - B4 G4 - . . |
                         A4 . C5 E5 A5 - B5 C6 | A5 - F5 A5 G5 - F5 E5 | D5 F5 A5 F5 E5 - D5 C5 | B4 - G#4 B4 E5 - - . |
                         C5 - F5 - A5 - G5 F5 | D5 - G5 - B5 - A5 G5 | E5 G5 B5 G5 E5 - D5 E5 | C5 - - A4 E5 - - . |
                         F5 - E5 D5 A5 - F5 D5 | B4 D5 G5 F5 E5 - D5 B4 | C5 E5 G5 C6 B5 - G5 E5 | G#5 - E5 - B4 - . .",
                chords: "A2m F2 C3 G2 | A2m F2 D2m E2 | F2 G2 E2m A2m | D2m G2 C3 E2",
                bass: "0 - . 0 2 - 0 2",
                harmony: ". 4 5 4 . 4 6 5",
                drums: "A1 . A6 . A4 . A6 A6",
            },
            // A slow waltz in D.
            Self::Waterhole => Score {
                beats_a_minute: 104.0,
                lead: Bell,
                melody: "F#5 - - A5 D6 - | B5 - - A5 F#5 - | G5 - B5 - D5 E5 | E5 - - - . . |
                         F#5 - - A5 D6 E6 | C#6 - A5 - F#5 - | B5 - G5 - E5 G5 | A5 - - - . . |
                         D6 - - B5 G5 - | C#6 - - A5 E5 - | A5 C#6 F#6 - E6 C#6 | D6 - B5 - - . |
                         G5 B5 E6 - D6 B5 | A5 - G5 - E5 C#5 | D5 - F#5 E5 D5 - | D5 - - - . .",
                chords: "D2 B2m G2 A2 | D2 F#2m E2m A2 | G2 A2 F#2m B2m | E2m A2 D2 D2",
                bass: "0 - - - 2 -",
                harmony: ". 5 6 7 6 5",
                drums: ".",
            },
            // A gallop in E dorian.
            Self::Stampede => Score {
                beats_a_minute: 164.0,
                lead: Reed,
                melody: "E4 E4 . G4 . B4 A4 G4 | E4 - . D4 E4 - . . | D4 D4 . F#4 . A4 B4 A4 | C#5 - - A4 E4 - . . |
                         E4 E4 . G4 . B4 D5 E5 | D5 - B4 G4 B4 - . . | A4 C#5 E5 C#5 A4 - G4 A4 | B4 - - F#4 D#4 - . . |
                         G5 - - E5 - - C5 E5 | F#5 - - D5 - - A4 D5 | E5 . E5 D5 E5 G5 E5 D5 | B4 - - - . B4 D5 E5 |
                         G5 - - E5 - - G5 A5 | F#5 - - D5 - - E5 F#5 | D#5 . D#5 F#5 B5 - F#5 D#5 | B4 - A4 - F#4 - D#4 -",
                chords: "E2m E2m D2 A2 | E2m G2 A2 B2 | C3 D3 E2m E2m | C3 D3 B2 B2",
                bass: "0 0 3 0 0 3 0 2",
                harmony: "8 7 6 8 7 6 7 5",
                drums: "A1 A6 A4 A6 A1 A1 A4 A6",
            },
        }
    }
}

/// A tune as it is written. [`Part::melody`] and [`Part::accompaniment`] explain the notation.
struct Score {
    beats_a_minute: f64,
    lead: Voice,
    melody: &'static str,
    chords: &'static str,
    bass: &'static str,
    harmony: &'static str,
    drums: &'static str,
}
