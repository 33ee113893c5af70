//! `#[derive(Blank)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result, parse_quote};

pub fn derive(mut input: DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let (path, fields) = match &input.data {
        Data::Struct(data) => (quote!(Self), &data.fields),
        Data::Enum(data) if !data.variants.is_empty() => {
            let (variant, fields) = (&data.variants[0].ident, &data.variants[0].fields);
            (quote!(Self::#variant), fields)
        }
        _ => return Err(Error::new_spanned(name, "only a struct or an enum can be blank")),
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(::hadal_engine::Blank));
    }
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let members = fields.members();
    Ok(quote! {
        #[automatically_derived]
        impl #generics ::hadal_engine::Blank for #name #arguments #bounds {
            const BLANK: Self = #path { #(#members: ::hadal_engine::Blank::BLANK),* };
        }
    })
}
