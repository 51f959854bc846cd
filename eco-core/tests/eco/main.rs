//! eco-core's promises, through its public interface alone.

mod behaviour;
mod changes;
mod collisions;
mod digests;
mod inputs;
mod memory;
mod recipes;
mod rules;
mod scenarios;
mod scenes;
mod snapshots;
mod stage;
mod validation;
