//! A deterministic predator-prey world.
