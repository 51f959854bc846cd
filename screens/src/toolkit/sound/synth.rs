//! Turns written notes into samples. A part's sample is a pure function of the time.

use std::f32::consts::TAU;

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
            Self::Drum if hertz < 200.0 => {
                1.5 * (TAU * (hertz * age - 3.0 * decay(35.0))).sin() * decay(20.0)
            }
            Self::Drum => {
                let bits = age.to_bits().wrapping_mul(0x9e37_79b9);
                let noise =
                    (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b) as i32 as f32 / i32::MAX as f32;
                0.45 * noise * decay(hertz / 14.0)
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Note {
    hertz: f32,
    /// The step on which it starts, and the one after its last.
    start: usize,
    end: usize,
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
        Self::new(voice, gain, step_seconds, words(notes).map(|word| (word, semitone(word))))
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
        let steps = words(chords).flat_map(|chord| {
            let triad = [0, if chord.ends_with('m') { 3 } else { 4 }, 7];
            words(pattern).map(move |word| {
                let above = word
                    .parse()
                    .ok()
                    .map(|degree: usize| triad[degree % 3] + degree as i32 / 3 * 12);
                (
                    word,
                    semitone(chord.trim_end_matches('m'))
                        .zip(above)
                        .map(|(root, above)| root + above),
                )
            })
        });
        Self::new(voice, gain, step_seconds, steps)
    }

    fn new<'a>(
        voice: Voice,
        gain: f32,
        step_seconds: f64,
        words: impl Iterator<Item = (&'a str, Option<i32>)>,
    ) -> Self {
        let words: Vec<_> = words.collect();
        let mut steps = vec![None; words.len()];
        for (start, &(word, semitone)) in words.iter().enumerate() {
            debug_assert!(semitone.is_some() || matches!(word, "-" | "."), "{word} is no note");
            let Some(semitone) = semitone else { continue };
            let end =
                start + 1 + words[start + 1..].iter().take_while(|(word, _)| *word == "-").count();
            let hertz = 440.0 * (semitone as f32 / 12.0).exp2();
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
        // Without these ramps, each note would click at both ends.
        let envelope = (age / 0.004).min(left / 0.02).clamp(0.0, 1.0);
        self.gain * envelope * self.voice.wave(note.hertz, age)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|&word| word != "|")
}

/// How many semitones a note lies above A4.
fn semitone(note: &str) -> Option<i32> {
    let (name, octave) = note.split_at(note.len() - 1);
    let names = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    Some(
        names.iter().position(|&known| known == name)? as i32 + 12 * octave.parse::<i32>().ok()?
            - 57,
    )
}
