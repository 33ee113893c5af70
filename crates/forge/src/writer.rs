//! Lays tables out as the parts of a pack.

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};
use hadal_pack::{ALIGN_BYTES, PartHeader, PartKind, Record, SectionHeader, Span, VERSION};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
struct Line([u8; ALIGN_BYTES]);

/// Bytes on the heap with the alignment that a pack needs.
#[derive(Clone, Debug)]
pub struct PackBytes {
    lines: Vec<Line>,
    len_bytes: usize,
}

impl From<&[u8]> for PackBytes {
    fn from(bytes: &[u8]) -> Self {
        let mut lines = vec![Line::zeroed(); bytes.len().div_ceil(ALIGN_BYTES)];
        bytemuck::cast_slice_mut(&mut lines)[..bytes.len()].copy_from_slice(bytes);
        Self { lines, len_bytes: bytes.len() }
    }
}

impl Deref for PackBytes {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.lines)[..self.len_bytes]
    }
}

/// Adds `rows` to the end of `table`, and says where they are.
pub(crate) fn append<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Span {
    let first = table.len();
    table.extend(rows);
    Span { first: first as u32, count: (table.len() - first) as u32 }
}

/// The sections of one part, gathered.
#[derive(Debug, Default)]
pub struct PartWriter {
    sections: Vec<([u8; 4], Vec<u8>)>,
}

impl PartWriter {
    /// Adds the table of `T`.
    pub fn table<T: Record>(&mut self, rows: &[T]) {
        self.section(T::TAG, rows);
    }

    /// Adds a table of bare numbers.
    pub fn section<T: Pod>(&mut self, tag: [u8; 4], rows: &[T]) {
        assert!(self.sections.iter().all(|(other, _)| *other != tag), "two tables share a tag");
        self.sections.push((tag, bytemuck::cast_slice(rows).to_vec()));
    }

    /// The finished part.
    pub fn finish(self, kind: PartKind) -> PackBytes {
        let directory_end =
            size_of::<PartHeader>() + self.sections.len() * size_of::<SectionHeader>();
        let mut bytes = vec![0; directory_end.next_multiple_of(ALIGN_BYTES)];
        let mut directory = Vec::new();
        for (tag, section) in self.sections {
            directory.push(SectionHeader { tag, bytes: append(&mut bytes, section) });
            bytes.resize(bytes.len().next_multiple_of(ALIGN_BYTES), 0);
        }
        bytes[size_of::<PartHeader>()..directory_end]
            .copy_from_slice(bytemuck::cast_slice(&directory));
        let header = PartHeader {
            magic: kind.magic(),
            version: VERSION,
            sections: directory.len() as u16,
            len_bytes: bytes.len() as u32,
            checksum: PartHeader::checksum_of(&bytes),
        };
        bytes[..size_of::<PartHeader>()].copy_from_slice(bytemuck::bytes_of(&header));
        PackBytes::from(bytes.as_slice())
    }
}
