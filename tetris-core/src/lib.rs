//! A deterministic Tetris engine for players and bots.
