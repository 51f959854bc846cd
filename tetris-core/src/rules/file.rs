//! Rules as a commented TOML file.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::kicks::{Kicks, Tables};
use super::{Preset, Rules};
use crate::config::Config;
use crate::error::Error;

/// The fields of a config that a preset fills, besides its rules.
#[derive(Serialize, Deserialize)]
struct Controls {
    previews: u32,
    das: u32,
    arr: u32,
    soft_drop_factor: u32,
    lock_delay: u32,
    lock_resets: u32,
}

impl Config {
    /// This config with the rules that a TOML text gives. Like [`Self::with_preset`], it sets the
    /// previews, handling and lock delay too.
    ///
    /// A key that is left out has its value in the preset that `base` names, by default `guideline`.
    ///
    /// ```
    /// use tetris_core::Config;
    ///
    /// let text = "base = 'league'\nhold = false\nattack.perfect_clear = 10";
    /// let config = Config::default().with_rules_toml(text)?;
    /// assert!(config.rules.has_half_turns() && !config.rules.hold);
    /// assert_eq!(Config::default().with_rules_toml(&config.rules_toml())?, config);
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    pub fn with_rules_toml(self, text: &str) -> Result<Self, Error> {
        let mut typed: Table = text.parse().map_err(refuse)?;
        let preset = match typed.remove("base") {
            None => Preset::default(),
            Some(Value::String(name)) => name.parse().map_err(|e| refuse(format!("base: {e}")))?,
            Some(other) => return Err(refuse(format!("base: {other} is not a name in quotes"))),
        };
        let base = Self::default().with_preset(preset);
        let kicks = read_kicks(typed.remove("kicks"), &base.rules.kicks)?;

        let mut values = base.rules_table();
        overlay(&mut values, typed, "")?;
        let controls: Controls = read(values.clone())?;
        for key in table_of(&controls).keys() {
            values.remove(key);
        }
        let rules = Rules { kicks, ..read(values)? };
        let Controls { previews, das, arr, soft_drop_factor, lock_delay, lock_resets } = controls;
        let read =
            Self { rules, previews, das, arr, soft_drop_factor, lock_delay, lock_resets, ..base };
        read.check()?;
        Ok(self.with_rules_of(read))
    }

    /// Its rules, previews, handling and lock delay as a TOML text, with a comment on each key.
    pub fn rules_toml(&self) -> String {
        let mut text = String::from(INTRODUCTION);
        text += &format!("base = \"{}\"\n", self.preset().unwrap_or_default());
        let values = self.rules_table();
        for (section, keys) in LAYOUT {
            let mut table = &values;
            if let Some(Value::Table(inner)) = values.get(section) {
                text += &format!("\n[{section}]");
                table = inner;
            }
            text += "\n";
            for (key, comment) in keys {
                for line in comment.lines() {
                    text += &format!("# {line}\n");
                }
                text += &format!("{key} = {}\n", table[*key]);
            }
        }
        text += KICKS_COMMENT;
        for (letters, turns) in self.rules.kicks.groups() {
            text += &format!("\n[kicks.{letters}]\n");
            for (name, shifts) in turns {
                let pairs: Vec<[i8; 2]> = shifts.into_iter().map(Into::into).collect();
                text += &format!("{name} = {pairs:?}\n");
            }
        }
        text
    }

    fn rules_table(&self) -> Table {
        let Self { previews, das, arr, soft_drop_factor, lock_delay, lock_resets, .. } = *self;
        let controls = Controls { previews, das, arr, soft_drop_factor, lock_delay, lock_resets };
        let mut table = table_of(&self.rules);
        table.extend(table_of(&controls));
        table
    }
}

fn refuse(cause: impl ToString) -> Error {
    Error::Rules(cause.to_string().trim_end().into())
}

fn table_of(value: &impl Serialize) -> Table {
    Table::try_from(value).expect("rules hold nothing that TOML cannot")
}

/// TOML's message ends with the key, on a line of its own.
fn read<T: DeserializeOwned>(values: Table) -> Result<T, Error> {
    values.try_into().map_err(|error| refuse(error.to_string().replace('\n', " ")))
}

fn read_kicks(typed: Option<Value>, base: &Kicks) -> Result<Kicks, Error> {
    #[derive(Deserialize)]
    struct Section {
        kicks: Tables,
    }
    let Some(typed) = typed else { return Ok(base.clone()) };
    let section: Section = read(Table::from_iter([("kicks".into(), typed)]))?;
    Kicks::edited(base.table(), &section.kicks)
}

/// Puts each typed value in place of the base's. `prefix` is the path of both tables.
fn overlay(base: &mut Table, typed: Table, prefix: &str) -> Result<(), Error> {
    for (key, value) in typed {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(section)), Value::Table(typed)) => {
                overlay(section, typed, &format!("{prefix}{key}."))?;
            }
            (Some(Value::Array(old)), Value::Array(new))
                if new.len() != old.len() && !ANY_LENGTH.contains(&key.as_str()) =>
            {
                return Err(refuse(format!(
                    "{prefix}{key}: give {} numbers, not {}",
                    old.len(),
                    new.len()
                )));
            }
            (Some(old), value) => *old = value,
            (None, _) => {
                let known = base.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
                return Err(refuse(format!("{prefix}{key}: no such key; those here are {known}")));
            }
        }
    }
    Ok(())
}

/// The other lists have a number for each count of lines.
const ANY_LENGTH: [&str; 3] = ["gravity", "entry_delay", "combo_steps"];

const INTRODUCTION: &str = "\
# A rule set for Tetris. A tick is 1/60 s.

# The preset that gives every key left out of this file: guideline, league or classic.
";

const KICKS_COMMENT: &str = "
# A piece turns in its box and takes the first shift [x, y] that fits, with y up. The states are
# 0 (flat side down), R, 2 and L, clockwise. A turn may try six shifts of up to two cells each way,
# and one with none cannot be made. A table is named by its pieces. An O turns on the spot.";

/// Each section, with its keys and their comments.
#[rustfmt::skip]
const LAYOUT: [(&str, &[(&str, &str)]); 4] = [
    ("", &[
        ("randomizer", "seven_bag, classic (the NES's, which seldom repeats a piece) or uniform."),
        ("previews", "Next pieces shown, from 1 to 6."),
        ("spawn", "above: flat side down above the visible rows, and then one step down.\n\
                   inside: flat side up in the top visible rows."),
        ("hold", "Whether there is a hold."),
        ("hard_drop", "Whether there is a hard drop."),
        ("lock_out", "Whether a piece that locks wholly above the visible rows ends the game."),
        ("spins", "none, t_spins (by the corners of a T) or all_mini (also any piece that cannot move)."),
        ("das", "Ticks from a press to its first repeat, from 1 to 60."),
        ("arr", "Ticks between repeats, up to 60. 0 goes straight to the wall."),
        ("soft_drop_factor", "Soft drop as a multiple of gravity, up to 1200. Modern style only."),
        ("lock_delay", "Ticks from landing to locking, up to 3600. Modern style only."),
        ("lock_resets", "Moves that restart the lock delay, from 1 to 1000. Modern style only."),
    ]),
    ("timing", &[
        ("style", "modern, or classic: a piece locks on the first fall that fails, soft drop takes two\n\
                   ticks a row, a blocked shift charges the repeat, and a pause freezes it."),
        ("gravity", "Ticks a row at each level, from 0.01 to 3000. Higher levels take the last."),
        ("level_ups", "modern: the first comes at 10 lines times the starting level, then one every 10.\n\
                       classic: from above level 10, the first comes up to 60 lines sooner."),
        ("entry_delay", "Ticks from a lock to the next piece, by the lock's row from the floor up.\n\
                         Higher rows take the last."),
        ("clear_delay", "Ticks added to that by a clear."),
    ]),
    ("scores", &[
        ("plain", "Points for 0 to 4 lines with no spin, a mini and a full spin, times the level."),
        ("mini", ""),
        ("full", ""),
        ("back_to_back_percent", "How much more four lines or a spin scores after another such clear."),
        ("combo", "Added for each clearing lock straight before this one."),
        ("perfect_clear", "Added when 1 to 4 lines leave the board empty."),
        ("back_to_back_perfect_clear", "Added instead when four back-to-back lines do."),
        ("soft_drop", "Points for each row dropped, at any level."),
        ("hard_drop", ""),
        ("level_after_clear", "Whether a clear is multiplied by the level after it, rather than before."),
    ]),
    ("attack", &[
        ("plain", "Rows sent by 1 to 4 lines with no spin, a mini and a full spin."),
        ("mini", ""),
        ("full", ""),
        ("back_to_back", "Four lines or a spin is difficult. This is added if the clear before it was too."),
        ("combo_steps", "The combo counts the clearing locks straight before this one. A row is added for\n\
                         each of these that it has reached."),
        ("combo_percent", "If above 0, a clear that is worth any rows grows by this much a combo instead."),
        ("garbage_bonus", "Added to four lines or a spin if a cleared row held a grey cell."),
        ("perfect_clear", "Rows sent for leaving the board empty."),
        ("perfect_clear_adds", "Whether that is difficult and adds to the clear's rows, or replaces them."),
        ("surge_from", "Ending a chain of this many difficult clears or more sends its length less one.\n\
                        0 turns that off."),
        ("separate_holes", "Whether a clear, a perfect clear and each third of a surge have their own holes."),
        ("rise_per_lock", "The most waiting rows that rise on a lock that clears nothing."),
    ]),
];
