//! The frontend's side of the Tetris Bot Protocol, with its `randomizer` extension.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::{
    Bot, Cell, Config, Event, Game, Input, Key, Orientation, Piece, Placement, Randomizer, Spin,
};

use super::bot_process::BotProcess;
use crate::terminal::note;

// The protocol's board. It has no way to tell a bot of another.
const COLS: u32 = 10;
const VISIBLE_ROWS: u32 = 20;
const ALL_ROWS: u32 = 40;

/// A bot that searches in the background may have no move yet, so it is asked again after each wait.
const WAITS_MS: [u64; 6] = [0, 1, 4, 16, 64, 256];

/// A bot in another process, and what it has been told.
pub struct OutsideBot {
    process: BotProcess,
    think: Duration,
    /// Whether it has been sent a `start`.
    is_started: bool,
    /// Whether its idea of the game is right. If not, it is started afresh before its next move.
    is_in_step: bool,
    has_noted_spin: bool,
}

/// A move as a bot sends it.
#[derive(Deserialize)]
struct Suggested {
    location: Location,
    spin: Option<Spin>,
}

#[derive(Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    orientation: Orientation,
    x: i8,
    y: i8,
}

/// A suggested move that the game accepts.
struct LegalMove {
    /// As the bot wrote it.
    location: Value,
    /// The spin that the bot asked for, if it did.
    asked: Option<Spin>,
    /// The spin that the move scores.
    spin: Spin,
    inputs: Vec<Input>,
    after: Game,
}

/// Refuses a game that the protocol cannot describe, before any bot can be blamed for it.
pub fn check_config(config: &Config) -> Result<()> {
    let Config { cols, rows, .. } = *config;
    ensure!(
        cols == COLS && rows == VISIBLE_ROWS,
        "--bot needs a board of {COLS} columns and {VISIBLE_ROWS} rows, not {cols} and {rows}: \
         the protocol cannot tell a bot of another size"
    );
    ensure!(
        config.rules.hold,
        "--bot needs rules with hold: the protocol cannot tell a bot to do without"
    );
    Ok(())
}

impl OutsideBot {
    /// Agrees on the rules with a bot that has just been started.
    pub fn greet(mut process: BotProcess, game: &Game, think: Duration) -> Result<Self> {
        check_config(game.config())?;
        process.expect("info")?;
        process.send(json!({"type": "rules", "randomizer": randomizer(game)["type"]}));
        process.expect("ready")?;
        Ok(Self { process, think, is_started: false, is_in_step: false, has_noted_spin: false })
    }

    /// The inputs for the game's next step, which the caller must play.
    pub fn choose(&mut self, game: &Game) -> Result<Vec<Input>> {
        if !self.is_in_step {
            self.start(game);
        }
        thread::sleep(self.think);
        let moves = self.suggestions()?;
        match first_legal(game, &moves) {
            Ok(legal) => {
                self.report(game, &legal);
                Ok(legal.inputs)
            }
            Err(_) if is_mid_move(game) => self.stand_in(game),
            Err(error) => Err(error),
        }
    }

    fn start(&mut self, game: &Game) {
        if self.is_started {
            self.process.send(json!({"type": "stop"}));
        }
        self.process.send(start_message(game));
        self.is_started = true;
        self.is_in_step = true;
    }

    /// At least one move, the bot's favourite first.
    fn suggestions(&mut self) -> Result<Vec<Value>> {
        for wait in WAITS_MS {
            thread::sleep(Duration::from_millis(wait));
            self.process.send(json!({"type": "suggest"}));
            match self.process.expect("suggestion")?["moves"].take() {
                Value::Array(moves) if moves.is_empty() => {}
                Value::Array(moves) => return Ok(moves),
                _ => bail!("the bot's suggestion has no list of `moves`"),
            }
        }
        bail!("the bot has no move")
    }

    /// Tells the bot which move is played, and which pieces that brings into view.
    fn report(&mut self, before: &Game, played: &LegalMove) {
        let LegalMove { location, asked, spin, after, .. } = played;
        self.process.send(json!({"type": "play", "move": {"location": location, "spin": spin}}));
        // The protocol has no message for a pause, or for rows that rise.
        let has_risen =
            after.events().iter().any(|event| matches!(event, Event::GarbageRose { .. }));
        if has_risen || after.active().is_none() {
            self.is_in_step = false;
        } else {
            // Holding with an empty slot takes two pieces from the queue.
            let dealt = if before.hold().is_none() && after.hold().is_some() { 2 } else { 1 };
            let queue = queue(after);
            for piece in &queue[queue.len() - dealt..] {
                self.process.send(json!({"type": "new_piece", "piece": piece}));
            }
        }
        if asked.is_some_and(|asked| asked != *spin) {
            // The bot may be unable to follow a move that it never thought of.
            self.is_in_step = false;
            if !self.has_noted_spin {
                self.has_noted_spin = true;
                note(format_args!(
                    "note: the bot asked for less spin than any way to {location} scores; \
                     such moves are played with the least spin that reaches them"
                ));
            }
        }
    }

    /// Places a piece that the bot could not be told the truth about.
    fn stand_in(&mut self, game: &Game) -> Result<Vec<Input>> {
        note(
            "note: the saved piece has already been moved or held, which the protocol cannot \
             tell a bot, so the built-in bot places this one piece",
        );
        self.is_in_step = false;
        let mut inputs = releases(game);
        inputs.push(Input::Place(Bot::choose(game).context("the game has ended")?));
        Ok(inputs)
    }
}

/// A bot takes it that the piece is new and that it may hold. In a saved game, neither need be so.
fn is_mid_move(game: &Game) -> bool {
    let is_new =
        game.active().is_some_and(|at| game.rules().start(game.board(), at.piece) == Some(at));
    !is_new || !game.can_hold()
}

/// Lets go of the keys that were down when a game was saved.
fn releases(game: &Game) -> Vec<Input> {
    Key::ALL.iter().copied().filter(|&key| game.is_down(key)).map(Input::Release).collect()
}

/// The active piece and the previews.
fn queue(game: &Game) -> Vec<Piece> {
    let mut queue = Vec::from_iter(game.active().map(|active| active.piece));
    queue.extend(game.previews());
    queue
}

fn randomizer(game: &Game) -> Value {
    if game.config().queue.is_empty() && game.rules().randomizer == Randomizer::SevenBag {
        json!({"type": "seven_bag", "bag_state": game.bag()})
    } else {
        json!({"type": "unknown"})
    }
}

fn start_message(game: &Game) -> Value {
    let cell = |x: u32, y: u32| match game.field().get(x as i32, y as i32) {
        Cell::Empty => None,
        Cell::Piece(piece) => Some(piece.letter()),
        Cell::Garbage => Some('G'),
    };
    let row = |y| (0..COLS).map(|x| cell(x, y)).collect::<Vec<_>>();
    json!({
        "type": "start",
        "hold": game.hold(),
        "queue": queue(game),
        "combo": game.stats().streak,
        "back_to_back": game.stats().back_to_back,
        "board": (0..ALL_ROWS).map(row).collect::<Vec<_>>(),
        "randomizer": randomizer(game),
    })
}

/// The first move that the game accepts, or else what is wrong with the bot's favourite.
fn first_legal(game: &Game, moves: &[Value]) -> Result<LegalMove> {
    let favourite = &moves[0];
    try_move(game, favourite).or_else(|error| {
        let legal = moves[1..].iter().find_map(|other| try_move(game, other).ok());
        legal.ok_or_else(|| error.context(format!("the bot's move {favourite} is illegal")))
    })
}

/// Plays a move on a copy of the game. Naming a piece other than the active one asks for a hold.
fn try_move(game: &Game, message: &Value) -> Result<LegalMove> {
    let Suggested { location, spin: asked } = Suggested::deserialize(message)?;
    let Location { piece, orientation, x, y } = location;
    let placement = Placement { piece, orientation, x, y };

    let mut inputs = releases(game);
    if game.active().is_some_and(|active| active.piece != piece) {
        let can_be_had = game.piece_after_hold() == Some(piece);
        ensure!(can_be_had, "{piece} is neither in play nor to be had by holding");
        inputs.extend(Key::Hold.tap());
    }
    // A bot that knows no spins asks for none even where only a spin arrives, so the better spins
    // are tried in turn. A move that names no spin gets the best.
    let mut attempts = Vec::new();
    match asked {
        None => attempts.push(Input::Place(placement)),
        Some(asked) => {
            for spin in [Spin::None, Spin::Mini, Spin::Full] {
                if spin >= asked {
                    attempts.push(Input::PlaceWithSpin { placement, spin });
                }
            }
        }
    }
    for attempt in attempts {
        if let Some((after, spin)) = try_placing(game, &inputs, attempt) {
            inputs.push(attempt);
            return Ok(LegalMove {
                location: message["location"].clone(),
                asked,
                spin,
                inputs,
                after,
            });
        }
    }
    match try_placing(game, &inputs, Input::Place(placement)) {
        Some(_) => bail!("the piece can get there, but not with that spin"),
        None => bail!("the piece cannot get there and rest there"),
    }
}

/// The game after some keys and then a placement, and the spin scored. `None` if it is refused.
fn try_placing(game: &Game, keys: &[Input], place: Input) -> Option<(Game, Spin)> {
    let mut after = game.clone();
    after.step(&[keys, &[place]].concat());
    for event in after.events() {
        match *event {
            Event::Refused { .. } => break,
            Event::Locked { spin, .. } => return Some((after, spin)),
            _ => {}
        }
    }
    None
}
