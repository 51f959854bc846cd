use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::folder::Folder;
use super::journal::Run;
use super::outcome::Outcome;
use super::plan::{Plan, quote_for_shell};
use crate::terminal::{note, printable, results};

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
        let folder = Folder::open(&self.dir)?;
        let Folder { plan, seeds, journals, .. } =
            folder.with_context(|| format!("{}: no sweep is there", self.dir.display()))?;
        let files = journals.files()?;
        let places = journals.find(&files, plan.combinations(), &seeds)?;

        let mut out = results();
        writeln!(out, "{}", self.header(&plan))?;
        let mut missing = 0;
        let mut capped = 0;
        for (number, &place) in places.iter().enumerate() {
            let run = Run::numbered(number, &seeds);
            let Some(place) = place else {
                missing += 1;
                if missing <= MISSING_SHOWN {
                    let settings =
                        plan.describe(run.combination).map(|it| it + " ").unwrap_or_default();
                    note(printable(&format!("missing: {settings}--seed {}", run.seed)));
                }
                continue;
            };
            let outcome = journals.read(place)?;
            capped += usize::from(outcome.reached_cap);
            self.write_rows(&mut out, &plan, run, &outcome)?;
        }
        out.flush()?;

        if capped > 0 {
            note(format_args!(
                "note: the population cap was reached in {capped} runs; see `reached_cap`"
            ));
        }
        ensure!(
            missing == 0,
            "{missing} of {} runs are missing; `sameseed eco sweep --out {}` adds them",
            places.len(),
            quote_for_shell(&self.dir.to_string_lossy())
        );
        Ok(())
    }

    fn header(&self, plan: &Plan) -> String {
        let mut names: Vec<String> = plan.keys().map(|key| cell(key)).collect();
        names.push("seed".into());
        if !self.series {
            names.extend(["end".into(), "digest".into()]);
        }
        names.extend(plan.columns.iter().cloned());
        names.push("reached_cap".into());
        if !self.series {
            for name in plan.species() {
                names.extend([format!("{name}.mean"), format!("{name}.extinct_at")]);
            }
        }
        names.join(",")
    }

    fn write_rows(
        &self,
        out: &mut impl Write,
        plan: &Plan,
        run: Run,
        outcome: &Outcome,
    ) -> Result<()> {
        let mut label: Vec<String> =
            plan.settings_of(run.combination).iter().map(|(_, value)| cell(value)).collect();
        label.push(run.seed.to_string());
        let label = label.join(",");
        let Outcome { end, digest, reached_cap, samples, fates } = outcome;
        if self.series {
            for sample in samples {
                writeln!(out, "{label},{sample},{reached_cap}")?;
            }
            return Ok(());
        }
        let last = samples.last().context("a run has no samples")?;
        write!(out, "{label},{end},{digest},{last},{reached_cap}")?;
        let or_empty = |number: Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
        for species in 0..plan.species().len() {
            // A run from before these columns has no fates, and leaves them empty.
            let fate = fates.get(species);
            let mean = or_empty(fate.map(|it| it.mean));
            write!(out, ",{mean},{}", or_empty(fate.and_then(|it| it.extinct_at)))?;
        }
        Ok(writeln!(out)?)
    }
}

/// A key or a value as one cell.
fn cell(text: &str) -> String {
    if text.contains([',', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
}
