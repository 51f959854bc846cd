//! Sets `cfg(sound)` if sound is wanted and its library builds for the target, as `Cargo.toml` has it.

fn main() {
    let cfg = |name: &str| std::env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let is_supported = match cfg("TARGET_ARCH").as_str() {
        "x86_64" => cfg("TARGET_ENV") != "musl",
        "x86" => cfg("TARGET_OS") == "linux" && cfg("TARGET_ENV") == "gnu",
        other => other == "aarch64",
    };
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(sound)");
    if is_supported && std::env::var_os("CARGO_FEATURE_SOUND").is_some() {
        println!("cargo::rustc-cfg=sound");
    }
}
