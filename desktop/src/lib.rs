//! What `sameseed` and `sameseed-play` both need from the operating system and the person at its
//! shell: the data folder, dates, signals, arguments, and keeping outputs off inputs.

mod arguments;
mod board;
mod interrupt;
mod overlap;
mod rules;
mod scenario;

use std::path::PathBuf;

use anyhow::Result;
use chrono::{Local, TimeZone};
use etcetera::BaseStrategy;
use persistence::DirStore;

pub use arguments::{key_and_value, whole_number, whole_number_in};
pub use board::{board_file, read_board};
pub use interrupt::Interrupt;
pub use overlap::{check_overlap, is_same_file};
pub use rules::{rules_file, with_rules};
pub use scenario::{ChosenScenario, ScenarioArgs, builtin_names};

/// The store in `chosen`, else in the folder that the environment variable `SAMESEED_DATA_DIR`
/// names, else in `sameseed` under the platform's data folder.
pub fn data_folder(chosen: Option<PathBuf>) -> Result<DirStore> {
    let from_environment = std::env::var_os("SAMESEED_DATA_DIR").filter(|dir| !dir.is_empty());
    if let Some(root) = chosen.or(from_environment.map(PathBuf::from)) {
        return Ok(DirStore::new(root));
    }
    let platform = etcetera::base_strategy::choose_native_strategy()?;
    Ok(DirStore::new(platform.data_dir().join("sameseed")))
}

/// A stored time, in milliseconds since 1970, as local `2027-01-31 23:59`.
pub fn format_date(ms: u64) -> String {
    match Local.timestamp_millis_opt(ms as i64).single() {
        Some(time) => time.format("%Y-%m-%d %H:%M").to_string(),
        None => String::new(),
    }
}
