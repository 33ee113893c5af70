//! TOML values that remember their file and line, with typed readers that report what is wrong.
//! Keys and names are folded to lower case.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fixed::types::I16F16;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Diagnostics, Fields, Place, SourceFile};

#[derive(Clone, Debug)]
enum Kind {
    Text(Arc<str>),
    Number(f64),
    Flag(bool),
    List(Arc<[Value]>),
    /// Sorted by key. Shared, since every heir of a breed has its entries.
    Table(Arc<[(String, Value)]>),
    Date,
}

/// One value in a TOML file.
#[derive(Clone, Debug)]
pub struct Value {
    /// Where it stands.
    pub place: Place,
    /// What messages call it: its key.
    key: String,
    kind: Kind,
}

struct Converter<'a> {
    file: &'a SourceFile,
    line_starts: Vec<usize>,
    diagnostics: &'a mut Diagnostics,
}

impl Converter<'_> {
    fn place(&self, offset: usize) -> Place {
        self.file.line(self.line_starts.partition_point(|&start| start <= offset) as u32)
    }

    fn table(&mut self, table: &DeTable<'_>) -> Kind {
        let mut entries: Vec<(String, Value)> = Vec::new();
        for (key, value) in table {
            let name = key.get_ref().to_lowercase();
            entries.push((name.clone(), self.value(&name, key.span().start, value)));
        }
        entries.sort_by(|a, b| (&a.0, &a.1.place).cmp(&(&b.0, &b.1.place)));
        for pair in entries.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.diagnostics.error(&pair[1].1.place, format!("`{}` is given twice", pair[1].0));
        }
        Kind::Table(entries.into())
    }

    fn value(&mut self, key: &str, offset: usize, value: &Spanned<DeValue<'_>>) -> Value {
        let kind = match value.get_ref() {
            DeValue::String(text) => Kind::Text(text.as_ref().into()),
            DeValue::Integer(integer) => Kind::Number(
                i64::from_str_radix(integer.as_str(), integer.radix())
                    .map_or(f64::NAN, |n| n as f64),
            ),
            DeValue::Float(number) => Kind::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(flag) => Kind::Flag(*flag),
            DeValue::Datetime(_) => Kind::Date,
            DeValue::Array(items) => Kind::List(
                items.iter().map(|item| self.value(key, item.span().start, item)).collect(),
            ),
            DeValue::Table(table) => self.table(table),
        };
        Value { place: self.place(offset), key: key.chars().take(80).collect(), kind }
    }
}

impl Value {
    /// The whole of a TOML file, as a table of as much as could be read.
    pub fn parse(file: &SourceFile, diagnostics: &mut Diagnostics) -> Self {
        let text = file.text(diagnostics).unwrap_or_default();
        let ends = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = [0].into_iter().chain(ends).collect();
        let mut converter = Converter { file, line_starts, diagnostics };
        let (table, errors) = DeTable::parse_recoverable(&text);
        for error in errors {
            let place = converter.place(error.span().map_or(0, |span| span.start));
            converter.diagnostics.error(&place, error.message());
        }
        let kind = converter.table(table.get_ref());
        Self { place: file.line(1), key: file.name().to_owned(), kind }
    }

    pub(crate) fn into_entries(self) -> Vec<(String, Self)> {
        if let Kind::Table(entries) = self.kind { entries.to_vec() } else { Vec::new() }
    }

    /// The entry `key`, if this is a table that has one.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Kind::Table(entries) = &self.kind else { return None };
        let index = entries.binary_search_by(|(name, _)| name.as_str().cmp(key)).ok()?;
        Some(&entries[index].1)
    }

    /// Adds each entry of the table `parent` that this table lacks.
    pub fn inherit(&mut self, parent: &Self) {
        if let (Kind::Table(own), Kind::Table(inherited)) = (&self.kind, &parent.kind) {
            let lacking = inherited.iter().filter(|(key, _)| self.get(key).is_none());
            let mut entries: Vec<_> = own.iter().chain(lacking).cloned().collect();
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            self.kind = Kind::Table(entries.into());
        }
    }

    /// Reports that this value should have been `wanted`. Always `None`.
    pub fn expected<T>(&self, wanted: &str, diagnostics: &mut Diagnostics) -> Option<T> {
        let found = match &self.kind {
            Kind::Text(text) => format!("\"{}\"", text.chars().take(40).collect::<String>()),
            Kind::Number(number) => number.to_string(),
            Kind::Flag(flag) => flag.to_string(),
            Kind::List(items) => format!("a list of {}", items.len()),
            Kind::Table(_) => "a table".into(),
            Kind::Date => "a date".into(),
        };
        diagnostics.error(&self.place, format!("`{}` must be {wanted}, not {found}", self.key));
        None
    }

    /// This value as text.
    pub fn text(&self, diagnostics: &mut Diagnostics) -> Option<&str> {
        match &self.kind {
            Kind::Text(text) => Some(text),
            _ => self.expected("text in quotes", diagnostics),
        }
    }

    /// This value as `true` or `false`.
    pub fn flag(&self, diagnostics: &mut Diagnostics) -> Option<bool> {
        match self.kind {
            Kind::Flag(flag) => Some(flag),
            _ => self.expected("true or false", diagnostics),
        }
    }

    /// This value as a number in `range`.
    pub fn number(&self, range: RangeInclusive<f64>, diagnostics: &mut Diagnostics) -> Option<f64> {
        match self.kind {
            Kind::Number(number) if range.contains(&number) => Some(number),
            _ => self.expected(
                &format!("a number from {} to {}", range.start(), range.end()),
                diagnostics,
            ),
        }
    }

    /// This value as a fixed-point number in `range`.
    pub fn fixed(
        &self,
        range: RangeInclusive<f64>,
        diagnostics: &mut Diagnostics,
    ) -> Option<I16F16> {
        self.number(range, diagnostics).map(I16F16::saturating_from_num)
    }

    /// This value as an integer in `range`.
    pub fn integer<T>(&self, range: RangeInclusive<T>, diagnostics: &mut Diagnostics) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        if let Kind::Number(number) = self.kind
            && number.fract() == 0.0
            && let Ok(integer) = T::try_from(number as i64)
            && range.contains(&integer)
        {
            return Some(integer);
        }
        self.expected(
            &format!("a whole number from {} to {}", range.start(), range.end()),
            diagnostics,
        )
    }

    /// The items of this list. Any other value counts as a list of one.
    pub fn list(&self) -> &[Self] {
        if let Kind::List(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }

    /// This value as `[a, b]`, each read by `item`.
    pub fn pair<T>(
        &self,
        diagnostics: &mut Diagnostics,
        item: impl Fn(&Self, &mut Diagnostics) -> Option<T>,
    ) -> Option<[T; 2]> {
        let [a, b] = self.list() else {
            return self.expected("a pair such as [4, 8]", diagnostics);
        };
        let (a, b) = (item(a, diagnostics), item(b, diagnostics));
        Some([a?, b?])
    }

    /// What this text names among `known`, which are all of one `kind`.
    pub fn one_of<'a, K: AsRef<str> + ?Sized + 'a, T>(
        &self,
        kind: &str,
        known: impl IntoIterator<Item = (&'a K, T)> + Clone,
        diagnostics: &mut Diagnostics,
    ) -> Option<T> {
        let name = self.text(diagnostics)?.trim().to_lowercase();
        let found = known.clone().into_iter().find(|(other, _)| other.as_ref() == name);
        if found.is_none() {
            let names = known.into_iter().map(|(other, _)| other.as_ref());
            diagnostics.unknown(&self.place, kind, &name, names);
        }
        found.map(|(_, item)| item)
    }

    /// The entries of this table, whose keys are the user's own.
    pub fn entries(&self, diagnostics: &mut Diagnostics) -> &[(String, Self)] {
        match &self.kind {
            Kind::Table(entries) => entries,
            _ => self.expected("a table", diagnostics).unwrap_or_default(),
        }
    }

    /// A reader for this table's fields, which reports unknown keys when it is dropped.
    pub fn fields<'a>(&'a self, diagnostics: &'a mut Diagnostics) -> Fields<'a> {
        Fields::new(self, diagnostics)
    }
}
