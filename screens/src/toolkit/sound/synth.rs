//! Turns written notes into samples. A part's sample is a pure function of the time.

use std::f32::consts::TAU;

const A4_HERTZ: f32 = 440.0;
/// Semitones from C0 up to A4.
const A4: i32 = 57;
const OCTAVE: i32 = 12;
/// A note fades in and out over these times. Without that, it would click at both ends.
const ATTACK_SECONDS: f32 = 0.004;
const RELEASE_SECONDS: f32 = 0.02;
/// A drum's note below this is a thump.
const THUMP_HERTZ: f32 = 200.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Reed,
    Bell,
    Pluck,
    Bass,
    /// A thump on low notes and a hiss on high ones.
    Drum,
}

impl Voice {
    /// The wave, `age` seconds into a note of `hertz`.
    fn wave(self, hertz: f32, age: f32) -> f32 {
        let partial = |n: f32| (TAU * (hertz * n * age).fract()).sin();
        let decay = |rate: f32| (-rate * age).exp();
        match self {
            Self::Reed => {
                (partial(1.0) + 0.3 * partial(2.0) + 0.25 * partial(3.0))
                    * (0.45 + 0.35 * decay(7.0))
            }
            Self::Bell => (partial(1.0) + 0.35 * partial(4.0) * decay(9.0)) * decay(2.5),
            Self::Pluck => (partial(1.0) + 0.6 * partial(2.0) * decay(14.0)) * decay(9.0),
            Self::Bass => (partial(1.0) + 0.35 * partial(2.0)) * decay(2.5),
            Self::Drum if hertz < THUMP_HERTZ => {
                1.5 * (TAU * (hertz * age - 3.0 * decay(35.0))).sin() * decay(20.0)
            }
            Self::Drum => 0.45 * noise(age) * decay(hertz / 14.0),
        }
    }
}

/// White noise from -1 to 1, made by scrambling the bits of the time.
fn noise(age: f32) -> f32 {
    let bits = age.to_bits().wrapping_mul(0x9e37_79b9);
    (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32
}

#[derive(Clone, Copy, PartialEq)]
struct Note {
    hertz: f32,
    /// The step on which it starts, and the one after its last.
    start: usize,
    end: usize,
}

/// What is written for one step.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    /// A note this many semitones above A4.
    Note(i32),
    Hold,
    Rest,
}

impl Written {
    fn read(word: &str, pitch: impl Fn(&str) -> i32) -> Self {
        match word {
            "-" => Self::Hold,
            "." => Self::Rest,
            note => Self::Note(pitch(note)),
        }
    }
}

/// One voice playing one note at a time, on steps of equal length.
#[derive(PartialEq)]
pub struct Part {
    voice: Voice,
    gain: f32,
    step_seconds: f64,
    steps: Vec<Option<Note>>,
}

impl Part {
    /// Reads one word a step: a note such as `C#5`, `-` to hold it, or `.` to rest. `|` ends a bar.
    pub fn melody(voice: Voice, gain: f32, step_seconds: f64, notes: &str) -> Self {
        let written: Vec<_> = words(notes).map(|word| Written::read(word, semitone)).collect();
        Self::new(voice, gain, step_seconds, &written)
    }

    /// Plays one bar's `pattern` on each of `chords`, such as `A2m F2`. In the pattern, 0 is the
    /// chord's root, 1 its third, 2 its fifth, 3 the root an octave up, and so on.
    pub fn accompaniment(
        voice: Voice,
        gain: f32,
        step_seconds: f64,
        chords: &str,
        pattern: &str,
    ) -> Self {
        let mut written = Vec::new();
        for chord in words(chords) {
            let root = semitone(chord.trim_end_matches('m'));
            let third = if chord.ends_with('m') { 3 } else { 4 };
            let triad = [root, root + third, root + 7];
            let pitch = |word: &str| {
                let degree: usize = word.parse().expect("a pattern holds numbers");
                triad[degree % 3] + degree as i32 / 3 * OCTAVE
            };
            written.extend(words(pattern).map(|word| Written::read(word, pitch)));
        }
        Self::new(voice, gain, step_seconds, &written)
    }

    fn new(voice: Voice, gain: f32, step_seconds: f64, written: &[Written]) -> Self {
        let mut steps = vec![None; written.len()];
        for (start, &step) in written.iter().enumerate() {
            let Written::Note(semitone) = step else { continue };
            let held = written[start + 1..].iter().take_while(|&&step| step == Written::Hold);
            let end = start + 1 + held.count();
            let hertz = A4_HERTZ * (semitone as f32 / OCTAVE as f32).exp2();
            steps[start..end].fill(Some(Note { hertz, start, end }));
        }
        Self { voice, gain, step_seconds, steps }
    }

    pub fn seconds(&self) -> f64 {
        self.steps.len() as f64 * self.step_seconds
    }

    pub fn sample(&self, time: f64) -> f32 {
        let Some(&Some(note)) = self.steps.get((time / self.step_seconds) as usize) else {
            return 0.0;
        };
        let age = (time - note.start as f64 * self.step_seconds) as f32;
        let left = (note.end as f64 * self.step_seconds - time) as f32;
        let envelope = (age / ATTACK_SECONDS).min(left / RELEASE_SECONDS).clamp(0.0, 1.0);
        self.gain * envelope * self.voice.wave(note.hertz, age)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|&word| word != "|")
}

/// How many semitones a note lies above A4.
fn semitone(note: &str) -> i32 {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    let (name, octave) = note.split_at(note.len() - 1);
    let above_c = NAMES.iter().position(|&known| known == name).expect("a note starts with a name");
    let octave: i32 = octave.parse().expect("a note ends with its octave");
    above_c as i32 + OCTAVE * octave - A4
}
