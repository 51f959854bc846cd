//! Telling files apart, however their paths are spelled.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail};
use file_id::{FileId, get_file_id};
use persistence::AtomicFile;

#[derive(PartialEq)]
enum Identity {
    Existing(FileId),
    /// A name in a folder, which writing will create.
    New(FileId, OsString),
}

impl Identity {
    /// A terminal or `/dev/null` has none, since nothing can be lost there. Nor has a path that
    /// leads nowhere: reading or writing it will give the cause.
    fn of(path: &Path) -> Option<Self> {
        #[cfg(unix)]
        if let Ok(found) = path.metadata()
            && std::os::unix::fs::FileTypeExt::is_char_device(&found.file_type())
        {
            return None;
        }
        if let Ok(id) = get_file_id(path) {
            return Some(Self::Existing(id));
        }
        let target = AtomicFile::target(path).ok()??;
        let mut name = target.file_name()?.to_owned();
        if cfg!(any(windows, target_os = "macos")) {
            // Their usual file systems ignore letter case.
            name = name.to_string_lossy().to_lowercase().into();
        }
        Some(Self::New(get_file_id(target.parent()?).ok()?, name))
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    Identity::of(a).is_some_and(|a| Identity::of(b) == Some(a))
}

/// Refuses an output that is one of the command's inputs, or another of its outputs.
pub fn check_overlap(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        let shown = output.display();
        if let Some(input) = inputs.iter().find(|input| is_same_file(output, input)) {
            bail!("writing {shown} would destroy {}, which this command reads", input.display());
        }
        if let Some(other) = outputs[..index].iter().find(|other| is_same_file(output, other)) {
            bail!("{} and {shown} are one file, named for two outputs", other.display());
        }
    }
    Ok(())
}
