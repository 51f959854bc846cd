//! eco-core's promises, through its public interface alone.

mod behaviour;
mod changes;
mod collisions;
mod digests;
mod directions;
mod escapes;
mod herds;
mod inputs;
mod invariance;
mod maps;
mod memory;
mod nearby;
mod own_rules;
mod rates;
mod recipes;
mod refusals;
mod rules;
mod scenarios;
mod scenes;
mod schedules;
mod snapshots;
mod stage;
mod terrain;
mod validation;
mod walls;
mod wrapping;
