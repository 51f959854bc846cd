mod adapter;
mod leaderboard;
mod lines;
mod player_txt;

pub use adapter::{MatchSummary, TetrisSummary};
pub use leaderboard::{Category, Entry, Leaderboard, Rank};
pub use player_txt::{read_player_txt, write_player_txt};
