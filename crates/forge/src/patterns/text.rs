//! From a file's bytes to XML that is safe to parse: decoded, within limits, and with comments,
//! declarations and the DOCTYPE blanked out, so no entity is ever defined. Lines keep their numbers.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Fault;

/// The largest pattern file.
pub const MAX_FILE_BYTES: usize = 256 << 10;
const MAX_DEPTH: usize = 64;
const MAX_TAG_BYTES: usize = 1024;

pub(super) fn plain_xml(bytes: &[u8]) -> Result<String, Fault> {
    if bytes.len() > MAX_FILE_BYTES {
        let limit_kib = MAX_FILE_BYTES >> 10;
        return Err(Fault::new(0, format!("a pattern file may be at most {limit_kib} KiB")));
    }
    let (text, encoding, _) = encoding_of(bytes)?.decode(bytes);
    let xml = blank_asides(&text.replace("\r\n", "\n").replace('\r', "\n"))?;
    // Checked last, since old files have comments in encodings that they do not declare.
    match xml.split_once(char::REPLACEMENT_CHARACTER) {
        None => Ok(xml),
        Some((before, _)) => {
            let cause = format!("this is not {} text; save the file as UTF-8", encoding.name());
            Err(Fault::new(last_line(before), cause))
        }
    }
}

fn last_line(text: &str) -> u32 {
    text.matches('\n').count() as u32 + 1
}

/// A byte-order mark decides, then the declaration, then UTF-8.
fn encoding_of(bytes: &[u8]) -> Result<&'static Encoding, Fault> {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => return Ok(encoding),
        (None, [1..=127, 0, ..]) => return Ok(UTF_16LE),
        (None, [0, 1..=127, ..]) => return Ok(UTF_16BE),
        _ => {}
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TAG_BYTES)]).to_lowercase();
    let declaration =
        start.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split('>').next());
    let label =
        declaration.and_then(|text| text.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    label.map_or(Ok(UTF_8), |label| {
        // A declaration that reads as ASCII is not in UTF-16, whatever it says.
        Encoding::for_label_no_replacement(label.as_bytes())
            .map(Encoding::output_encoding)
            .ok_or_else(|| {
                Fault::new(1, format!("unknown encoding `{label}`; save the file as UTF-8"))
            })
    })
}

/// Also bounds the depth, which the XML parser follows by recursion.
fn blank_asides(mut rest: &str) -> Result<String, Fault> {
    let (mut xml, mut depth) = (String::new(), 0_usize);
    while let Some(start) = rest.find('<') {
        xml.push_str(&rest[..start]);
        rest = &rest[start..];
        let fault = |cause: String| Err(Fault::new(last_line(&xml), cause));
        let through = |end: &str| rest.find(end).map(|at| at + end.len());
        let (kind, len, is_aside) = match rest.as_bytes() {
            [_, b'!', b'-', b'-', ..] => ("comment", through("-->"), true),
            [_, b'!', b'[', ..] => ("CDATA section", through("]]>"), false),
            [_, b'!', ..] => ("DOCTYPE", tag_len(rest), true),
            [_, b'?', ..] => ("declaration", through("?>"), true),
            _ => ("tag", tag_len(rest), false),
        };
        let Some(len) = len else { return fault(format!("this {kind} is never closed")) };
        let (markup, after) = rest.split_at(len);
        if kind == "tag" {
            if markup.starts_with("</") {
                depth = depth.saturating_sub(1);
            } else if !markup.ends_with("/>") {
                depth += 1;
            }
            if depth > MAX_DEPTH {
                return fault(format!("elements may nest at most {MAX_DEPTH} deep"));
            } else if len > MAX_TAG_BYTES {
                return fault(format!("a tag may be at most {MAX_TAG_BYTES} bytes long"));
            }
        }
        if is_aside {
            xml.extend(markup.matches('\n'));
        } else {
            xml.push_str(markup);
        }
        rest = after;
    }
    Ok(xml + rest)
}

/// The length up to the first `>` that is outside quotes and a DOCTYPE's square brackets.
fn tag_len(markup: &str) -> Option<usize> {
    let is_doctype = markup.starts_with("<!");
    let mut closer = None;
    let end = markup.bytes().position(|byte| {
        match (closer, byte) {
            (None, b'>') => return true,
            (None, b'"' | b'\'') => closer = Some(byte),
            (None, b'[') if is_doctype => closer = Some(b']'),
            (Some(wanted), _) if wanted == byte => closer = None,
            _ => {}
        }
        false
    });
    end.map(|at| at + 1)
}
