//! Writes the module's JavaScript side, as the `wasm-bindgen` tool does. Built from the lock file, it
//! is always of the crate's own version.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = <[String; 3]>::try_from(Vec::from_iter(std::env::args()))
        .map_err(|_| "give the module, and a folder to write to")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .out_name("core")
        .generate(folder)?;
    Ok(())
}
