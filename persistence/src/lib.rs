//! Saves, replays and a leaderboard for deterministic games.
