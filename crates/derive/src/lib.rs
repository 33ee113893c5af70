//! The derive macros of `hadal-engine`, so that a struct's fields are declared once.

mod blank;
mod persist;

use proc_macro::TokenStream;
use syn::{Error, parse_macro_input};

/// Saves a struct's fields in the order of their declaration, or a plain enum as one byte.
#[proc_macro_derive(Persist, attributes(persist))]
pub fn derive_persist(input: TokenStream) -> TokenStream {
    persist::derive(parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}

/// Gives a struct whose fields are all blank, or an enum's first variant.
#[proc_macro_derive(Blank)]
pub fn derive_blank(input: TokenStream) -> TokenStream {
    blank::derive(parse_macro_input!(input)).unwrap_or_else(Error::into_compile_error).into()
}
