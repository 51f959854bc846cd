//! What people type or paste, and what bots send.

use std::sync::Arc;
use std::time::Duration;

use eco_core::{Scenario, World};
use persistence::{Leaderboard, MemoryStore, decode_text, read_player_txt, write_player_txt};
use screens::{App, Event, Host, Job, Key, Launch, SharedStore};
use tetris_core::{Config, Field, Game, Input, Piece};

use crate::bot_process::BotProcess;
use crate::bot_protocol::OutsideBot;
use crate::stored::{is_small, play};

fn text(bytes: &[u8]) -> String {
    decode_text(bytes, None).unwrap_or_default()
}

fn drop_pieces(game: Game) {
    play(game, &tetris_core::Key::HardDrop.tap().repeat(10));
}

pub fn scenario(bytes: &[u8]) {
    let Ok(scenario) = Scenario::from_toml(&text(bytes)) else { return };
    if scenario.check().is_ok() && is_small(&scenario) {
        play(World::new(scenario, 1).unwrap(), &[]);
    }
}

pub fn rules(bytes: &[u8]) {
    let Ok(config) = Config::default().with_rules_toml(&text(bytes)) else { return };
    assert_eq!(Config::default().with_rules_toml(&config.rules_toml()).as_ref(), Ok(&config));
    let game = Game::new(config, 1).unwrap();
    assert!(game.moves().all(|it| game.keys(it.placement).is_some()));
    drop_pieces(game);
}

/// A host that has nothing but a store.
struct Bare(SharedStore);

impl Host for Bare {
    fn store(&self) -> SharedStore {
        self.0.clone()
    }

    fn clock(&self) -> Duration {
        Duration::ZERO
    }

    fn random(&self) -> u64 {
        1
    }

    fn date(&self, _: u64) -> String {
        String::new()
    }

    fn in_background(&self, job: Job) {
        job();
    }
}

pub fn settings(bytes: &[u8]) {
    let host = Bare(Arc::new(MemoryStore::default()));
    host.0.replace("settings.toml", bytes).unwrap();
    let launch = Launch::Tetris { seed: None, name: None, players: None, board: None, rules: None };
    let mut app = App::new(host, launch).expect("bad settings give way to the defaults");
    for key in [Key::Left, Key::Up, Key::Down] {
        app.handle(Event::KeyDown(key));
        app.advance(Duration::from_millis(100));
    }
}

pub fn layouts(bytes: &[u8]) {
    let text = text(bytes);
    if let Ok((name, recording)) = read_player_txt(&text, 1) {
        read_player_txt(&write_player_txt(&name, &recording).unwrap(), 1)
            .expect("its own export imports");
        drop_pieces(recording.game().clone());
    }
    let store = MemoryStore::default();
    let leaderboard = Leaderboard::new(&store);
    if leaderboard.import(&text).is_ok() {
        assert_eq!(leaderboard.import(&leaderboard.list().unwrap().to_record_txt()).unwrap(), 0);
    }
}

/// A fumen, or rows of letters.
pub fn board(bytes: &[u8]) {
    let Ok(field) = text(bytes).parse::<Field>() else { return };
    if let Ok(fumen) = field.to_fumen() {
        assert_eq!(fumen.parse::<Field>().unwrap().to_string(), field.to_string());
    }
    if let Ok(board) = field.board(20) {
        board.placements(Piece::T).for_each(|it| assert!(board.keys(it).is_some()));
    }
    Game::new(Config::default().with_board(field), 1).into_iter().for_each(drop_pieces);
}

pub fn bot(bytes: &[u8]) {
    let lines =
        bytes.split(|&byte| byte == b'\n').map_while(|line| serde_json::from_slice(line).ok());
    let process = BotProcess(lines.collect::<Vec<_>>().into_iter());
    let mut game = Game::new(Config::default(), 1).unwrap();
    let Ok(mut bot) = OutsideBot::greet(process, &game, Duration::ZERO) else { return };
    while game.end().is_none()
        && let Ok::<Vec<Input>, _>(inputs) = bot.choose(&game)
    {
        let before = game.stats().pieces;
        game.step(&inputs);
        assert_eq!(game.stats().pieces, before + 1);
    }
}
