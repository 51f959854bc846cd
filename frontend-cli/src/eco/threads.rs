use anyhow::{Context, Result};
use clap::Args;
use desktop::whole_number_in;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// More threads than this are started only if there are cores for them. They would only use up
/// memory, and the result is the same without them.
const MOST_WITHOUT_CORES: usize = 32;

#[derive(Args)]
pub struct Threads {
    /// Use at most N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = whole_number_in(1..=1024))]
    threads: Option<u64>,
}

impl Threads {
    pub fn pool(&self) -> Result<ThreadPool> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut builder = ThreadPoolBuilder::new();
        if let Some(threads) = self.threads {
            builder = builder.num_threads((threads as usize).min(cores.max(MOST_WITHOUT_CORES)));
        }
        builder.build().context("cannot start the threads; try a lower --threads")
    }
}
