use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::plan::Plan;
use crate::terminal::note;

const MISSING_SHOWN: usize = 20;

#[derive(Args)]
pub struct Collect {
    /// The sweep's --out
    dir: PathBuf,
    /// Print a row for each run and sample, not for each run
    #[arg(long)]
    series: bool,
}

impl Collect {
    pub fn execute(&self) -> Result<()> {
        let (plan, journals) = Plan::open(&self.dir)?;
        let (files, mut places) = (journals.files()?, vec![None; plan.runs()]);
        for file in &files {
            journals.scan(file, |run, place| {
                places.get_mut(run).into_iter().for_each(|it| *it = Some(place))
            })?;
        }

        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let keys: String = plan.vary.iter().map(|(key, _)| cell(key)).collect();
        let verdict = if self.series { "" } else { "end,digest," };
        writeln!(out, "{keys}seed,{verdict}{}", plan.columns.join(","))?;
        let (mut missing, mut capped) = (0, 0);
        for (run, place) in places.into_iter().enumerate() {
            let Some(place) = place else {
                missing += 1;
                if missing <= MISSING_SHOWN {
                    note(format_args!("missing: {}", plan.describe(run)));
                }
                continue;
            };
            let values: String = plan.settings_of(run).map(|(_, value)| cell(value)).collect();
            let (seed, outcome) = (plan.seed_of(run), journals.read(place)?);
            capped += usize::from(outcome.reached_cap);
            if self.series {
                outcome.samples.iter().try_for_each(|it| writeln!(out, "{values}{seed},{it}"))?;
            } else if let Some(last) = outcome.samples.last() {
                writeln!(out, "{values}{seed},{},{},{last}", outcome.end, outcome.digest)?;
            }
        }
        out.flush()?;
        if capped > 0 {
            note(format_args!("note: the population cap was reached in {capped} runs"));
        }
        let runs = plan.runs();
        ensure!(
            missing == 0,
            "{missing} of {runs} runs are missing; run the sweep again to add them"
        );
        Ok(())
    }
}

/// A key or value as it was typed, and its comma. One in TOML's quotes needs CSV's around it.
fn cell(text: &str) -> String {
    if text.contains(['"', '\n', '\r']) {
        format!("\"{}\",", text.replace('"', "\"\""))
    } else {
        format!("{text},")
    }
}
