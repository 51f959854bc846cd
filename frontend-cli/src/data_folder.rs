//! What `scores` and `saves` share: reading lists from the data folder, and exporting from it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use persistence::{DirStore, Listing, Store};

use crate::outputs::{Output, Outputs};
use crate::terminal::note;

pub fn place(store: &DirStore) -> String {
    format!("in {}", store.root().display())
}

/// Warns of each file that a listing could not read.
pub fn report<T>(store: &DirStore, listing: persistence::Result<Listing<T>>) -> Result<Listing<T>> {
    let listing = listing.with_context(|| place(store))?;
    for problem in &listing.problems {
        note(format_args!("warning: {}: {problem}", place(store)));
    }
    Ok(listing)
}

/// Claims `path` for an export that reads these folders of the store.
pub fn claim_export(store: &DirStore, folders: &[&str], path: &Path) -> Result<Output> {
    let mut outputs = Outputs::default();
    for folder in folders {
        for key in store.keys(folder).with_context(|| place(store))? {
            outputs.protect(store.path(&key));
        }
    }
    outputs.claim(path)
}

/// Writes an export. One that may lack something is written only where it replaces nothing.
pub fn export<T>(output: &Output, listing: &Listing<T>, text: &str) -> Result<()> {
    let is_whole = listing.problems.is_empty();
    if !is_whole && let Some(old) = output.old_file() {
        bail!(
            "{} is left as it is, since the export would lack what could not be read; export to a \
             new file to get the rest",
            old.display()
        );
    }
    output.write(text.as_bytes())?;
    ensure!(is_whole, "the export lacks what could not be read");
    Ok(())
}
