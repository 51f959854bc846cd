//! The frontend's side of the Tetris Bot Protocol, with its `randomizer` extension.

use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_core::{Cell, Event, Game, Input, Key, Orientation, Piece, Placement, Spin};

use super::bot_process::BotProcess;

/// The protocol's board, hidden rows included.
const COLS: u32 = 10;
const ROWS: u32 = 40;

/// A bot that searches in the background may have no move yet, so it is asked again after each wait.
const WAITS_MS: [u64; 6] = [0, 1, 4, 16, 64, 256];

pub struct OutsideBot {
    process: BotProcess,
    think: Duration,
    /// The game as the bot believes it to be, by its count of locked pieces.
    known_pieces: Option<u64>,
}

#[derive(Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Piece,
    orientation: Orientation,
    x: i8,
    y: i8,
}

/// A legal move, and the game after it.
struct Trial {
    inputs: Vec<Input>,
    after: Game,
}

impl OutsideBot {
    pub fn greet(mut process: BotProcess, game: &Game, think: Duration) -> Result<Self> {
        let (cols, rows) = (game.config().cols, game.config().rows);
        ensure!(
            cols == COLS && rows <= 20,
            "--bot needs a board of 10 columns and at most 20 rows"
        );
        process.expect("info")?;
        process.send(json!({"type": "rules", "randomizer": "seven_bag"}));
        process.expect("ready")?;
        Ok(Self { process, think, known_pieces: None })
    }

    /// The inputs for the game's next step, which the caller must play.
    pub fn choose(&mut self, game: &Game) -> Result<Vec<Input>> {
        if self.known_pieces != Some(game.stats().pieces) {
            if self.known_pieces.is_some() {
                self.process.send(json!({"type": "stop"}));
            }
            self.process.send(start_message(game));
        }
        thread::sleep(self.think);
        let moves = self.suggestions()?;
        let legal = moves.iter().find_map(|it| Some((it, try_move(game, &it["location"]).ok()?)));
        let Some((chosen, Trial { inputs, after })) = legal else {
            let why = try_move(game, &moves[0]["location"]).err().context("it has no reason")?;
            bail!("the bot's move {} is illegal: {why:#}", moves[0]);
        };

        let spin = after.events().iter().find_map(|event| match event {
            Event::Locked { spin, .. } => Some(*spin),
            _ => None,
        });
        let played = json!({"location": chosen["location"], "spin": spin.unwrap_or(Spin::None)});
        self.process.send(json!({"type": "play", "move": played}));
        // Holding with an empty slot takes two pieces from the queue.
        let dealt = 1 + usize::from(game.hold().is_none() && after.hold().is_some());
        let queue = queue(&after);
        for piece in &queue[queue.len().saturating_sub(dealt)..] {
            self.process.send(json!({"type": "new_piece", "piece": piece}));
        }
        self.known_pieces = Some(game.stats().pieces.saturating_add(1));
        Ok(inputs)
    }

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
}

fn queue(game: &Game) -> Vec<Piece> {
    game.active().map(|active| active.piece).iter().chain(game.previews()).copied().collect()
}

fn start_message(game: &Game) -> Value {
    let cell = |x: u32, y: u32| match game.field().get(x as i32, y as i32) {
        Cell::Empty => None,
        Cell::Piece(piece) => Some(piece.letter()),
        Cell::Garbage => Some('G'),
    };
    let board: Vec<Vec<_>> = (0..ROWS).map(|y| (0..COLS).map(|x| cell(x, y)).collect()).collect();
    json!({
        "type": "start",
        "hold": game.hold(),
        "queue": queue(game),
        "combo": game.stats().streak,
        "back_to_back": game.stats().back_to_back,
        "board": board,
        "randomizer": {"type": "seven_bag", "bag_state": game.bag()},
    })
}

/// Plays a move on a copy of the game. Naming a piece other than the active one asks for a hold.
fn try_move(game: &Game, location: &Value) -> Result<Trial> {
    let Location { piece, orientation, x, y } = Location::deserialize(location)?;
    let mut inputs = Vec::new();
    if game.active().is_some_and(|active| active.piece != piece) {
        let spare = game.hold().or(game.previews().first().copied()).filter(|_| game.can_hold());
        ensure!(spare == Some(piece), "{piece} is neither in play nor to be had by holding");
        inputs.extend([Input::Release(Key::Hold)].into_iter().chain(Key::Hold.tap()));
    }
    let placement = Placement { piece, orientation, x, y };
    inputs.push(Input::Place(placement));

    let mut after = game.clone();
    after.step(&inputs);
    let covers_it = |event: &Event| matches!(event, Event::Locked { placement: at, .. } if at.canonical() == placement.canonical());
    ensure!(after.events().iter().any(covers_it), "the piece cannot get there and rest there");
    Ok(Trial { inputs, after })
}
