mod adapter;
mod entry;
mod leaderboard;
mod lines;
mod player_txt;

pub use adapter::{MatchSummary, TetrisSummary};
pub use entry::{Category, Entry};
pub use leaderboard::{Leaderboard, Rank};
pub use player_txt::{read_player_txt, write_player_txt};
