//! Lists the entry points for `tglGetProcAddress`, so that its table cannot miss one.
//!
//! Every exported name is spelled in full under `src/ffi`, and no other identifier there has its shape.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use proc_macro2::{TokenStream, TokenTree};

const ENTRY_POINTS: &str = "src/ffi";

fn is_entry_point(name: &str) -> bool {
    let rest = name.strip_prefix("gl").or_else(|| name.strip_prefix("tgl"));
    rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

fn collect_tokens(tokens: TokenStream, names: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => collect_tokens(group.stream(), names),
            TokenTree::Ident(name) => {
                names.extend(Some(name.to_string()).filter(|name| is_entry_point(name)))
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

fn collect_folder(folder: &Path, names: &mut BTreeSet<String>) -> Result<(), Box<dyn Error>> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_folder(&path, names)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            // A file that does not parse is left for the compiler, which says where and why.
            collect_tokens(fs::read_to_string(path)?.parse().unwrap_or_default(), names);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ENTRY_POINTS}");
    let mut names = BTreeSet::new();
    collect_folder(Path::new(ENTRY_POINTS), &mut names)?;
    let table = format!("table![{}]\n", Vec::from_iter(names).join(",\n"));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("entry_points.rs"), table)?)
}
