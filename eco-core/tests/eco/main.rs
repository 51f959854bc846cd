//! eco-core's promises, through its public interface alone.

mod behaviour;
mod changes;
mod collisions;
mod digests;
mod escapes;
mod inputs;
mod invariance;
mod memory;
mod rates;
mod recipes;
mod refusals;
mod rules;
mod scenarios;
mod scenes;
mod snapshots;
mod stage;
mod validation;
mod walls;
