use crate::driver::User;
use screens::{Key, Sound};
use std::f32::consts::TAU;

fn listen(user: &mut User, seconds: usize) -> Vec<f32> {
    let mut samples = vec![0.0; seconds * Sound::RATE as usize];
    user.waits(1).app.sound().fill(&mut samples);
    samples
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The loudest note from C4 up in each tenth of a second, in semitones from A4.
fn melody(samples: &[f32]) -> Vec<i32> {
    let strength = |part: &[f32], note: i32| {
        let step = TAU * 440.0 * (note as f32 / 12.0).exp2() / Sound::RATE as f32;
        let along = |wave: fn(f32) -> f32| {
            part.iter().zip(0..).map(|(sample, i)| sample * wave(step * i as f32)).sum::<f32>()
        };
        along(f32::sin).hypot(along(f32::cos)) as u32
    };
    samples
        .chunks(4410)
        .map(|part| (-9..24).max_by_key(|&note| strength(part, note)).unwrap())
        .collect()
}

#[test]
fn the_three_tunes_have_different_melodies_and_do_not_clip() {
    let mut user = User::with_files(&[("settings.toml", "volume = 10")], "tetris");
    let melodies = [(); 3].map(|()| {
        let samples = listen(&mut user, 30);
        assert!((0.2..0.9).contains(&peak(&samples)));
        user.taps(&[Key::F4]).sees("Now playing");
        melody(&samples[..2 * Sound::RATE as usize])
    });
    assert_eq!(
        melodies.each_ref().map(|melody| melody[0]),
        [0, 9, -5],
        "they open on A4, F#5 and E4"
    );
    for (a, b) in [(0, 1), (1, 2), (0, 2)] {
        assert!(melodies[a].iter().zip(&melodies[b]).filter(|(a, b)| a != b).count() > 14);
    }
}

#[test]
fn pausing_the_music_or_the_game_silences_the_tune_where_it_is() {
    let whole = listen(&mut User::opens("tetris"), 2);
    for key in [Key::F3, Key::Escape] {
        let mut user = User::opens("tetris");
        let first = listen(&mut user, 1);
        assert_eq!(peak(&listen(user.taps(&[key]), 1)), 0.0);
        // The countdown's last beat sounds over the start of the second second.
        let second = listen(user.taps(&[key]), 1);
        assert!(first == whole[..first.len()] && whole.ends_with(&second[second.len() / 2..]));
    }
}

#[test]
fn effects_sound_without_music_and_volume_0_needs_no_device() {
    let mut user = User::with_files(&[("settings.toml", "music = false")], "tetris");
    assert!(peak(&listen(user.taps(&[Key::Space]), 1)) > 0.05);
    let mut user = User::with_files(&[("settings.toml", "volume = 0")], "tetris");
    assert!(!user.taps(&[Key::Space]).waits(1).app.sound().is_wanted());
}
