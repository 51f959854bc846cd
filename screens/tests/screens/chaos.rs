use crate::driver::User;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use screens::{Event::*, Key};
use std::collections::BTreeSet;

/// Arguments, and then what to click: a way to each screen, from where chance takes over.
const STARTS: [(&str, &[&str]); 16] = [
    ("", &[]),
    ("", &["Savanna"]),
    ("eco classic", &[]),
    ("eco --animals 300", &[]),
    ("tetris", &[]),
    ("tetris --players 2", &[]),
    ("", &["Tetris", "Settings"]),
    ("", &["Tetris", "Settings", "Keys"]),
    ("", &["Tetris", "Load a game"]),
    ("", &["Tetris", "Leaderboard"]),
    ("", &["Replays"]),
    ("", &["Tetris", "The computer"]),
    ("", &["Tetris", "Import, export"]),
    ("tetris --rules classic", &[]),
    ("tetris --rules league --players 2", &[]),
    ("eco corridor", &[]),
];
const SIZES: [(usize, usize); 6] =
    [(800, 600), (1001, 701), (0, 0), (37, 900), (1500, 9), (320, 240)];
const LETTERS: [char; 10] = ['7', '0', '-', '.', ' ', 'e', '玩', '\u{8}', '\u{202e}', '🦁'];
const MENU_KEYS: [Key; 6] = [Key::Enter, Key::Escape, Key::Down, Key::Down, Key::Right, Key::Space];

#[test]
fn a_hundred_thousand_random_events_break_no_screen() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (mut user, mut titles) = (User::opens(""), BTreeSet::new());
    for count in 0..100_000 {
        if count % 2500 == 0 || !user.app.is_running() {
            let (args, labels) = STARTS[count / 2500 % STARTS.len()];
            user.reopens(args);
            for label in labels {
                user.clicks(label);
            }
            titles.insert(user.app.title());
        }
        let (width, height) = user.app.size();
        let key = Key::ALL[below(Key::ALL.len())];
        match below(100) {
            0..25 => user.taps(&[key]),
            25..45 => user.taps(&[MENU_KEYS[below(MENU_KEYS.len())]]),
            45..47 => user.does(&[KeyDown(key)]),
            47..55 => user.does(&[Text(LETTERS[below(LETTERS.len())])]),
            55..75 => user.does(&[MouseMove(
                below(width + 40) as f32 - 20.0,
                below(height + 40) as f32 - 20.0,
            )]),
            75..83 => user.does(&[MouseDown]),
            83..91 => user.does(&[MouseUp]),
            91..95 => user.does(&[Scroll(below(9) as f32 / 2.0 - 2.0)]),
            95..99 => user.waits(1),
            _ if below(4) > 0 => user.does(&[FocusLost]),
            _ => {
                // The first size comes up half of the time.
                let (width, height) = SIZES[below(SIZES.len() * 2).saturating_sub(SIZES.len())];
                user.does(&[Resize(width, height)])
            }
        };
        if count % 200 == 0 {
            let (width, height) = user.app.size();
            assert_eq!(user.app.draw().len(), width * height);
        }
        titles.insert(user.app.title());
    }
    let screens = [
        "Start",
        "Set up",
        "Savanna, paused",
        "Replays",
        "Replay, paused",
        "New game",
        "Settings",
        "Keys",
        "Rules",
        "Saved games",
        "Leaderboard",
        "Import and export",
    ];
    for screen in screens {
        assert!(
            titles.iter().any(|title| title.starts_with(screen)),
            "{screen} is not among {titles:?}"
        );
    }
}
