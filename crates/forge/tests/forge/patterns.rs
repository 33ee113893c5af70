//! BulletML files as people save them, their mistakes, and the limits.

use std::collections::BTreeMap;

use hadal_forge::patterns::{self, MAX_FILE_BYTES};
use hadal_forge::{Diagnostics, PartWriter, Sources};
use hadal_pack::patterns::Patterns;
use hadal_pack::{Name, Part, PartKind};

const PLAIN: &str = r#"<bulletml>
<action label="top"><fireRef label="弾"><param>1 + $rank</param></fireRef></action>
<fire label="弾"><speed type="relative">$1</speed><bullet/></fire>
</bulletml>"#;

fn compile(bytes: impl AsRef<[u8]>) -> (Option<Vec<u8>>, String) {
    let mut diagnostics = Diagnostics::default();
    let rules =
        patterns::compile_alone("a.xml", bytes.as_ref(), &BTreeMap::new(), &mut diagnostics);
    (rules.map(|rules| rules.to_vec()), diagnostics.to_string())
}

fn top(commands: &str) -> String {
    format!("<bulletml><action label='top'>{commands}</action></bulletml>")
}

#[track_caller]
fn assert_plain(bytes: impl AsRef<[u8]>) {
    assert_eq!(compile(bytes), (Some(compile(PLAIN).0.unwrap()), String::new()));
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let (rules, messages) = compile(bytes);
    assert!(rules.is_none() && messages.contains(message), "{messages}");
}

#[test]
fn every_usual_encoding_gives_the_same_code() {
    let declared = |name: &str| format!("<?xml version='1.0' encoding='{name}'?>\n{PLAIN}");
    assert_plain(format!("\u{FEFF}{PLAIN}"));
    assert_plain(encoding_rs::SHIFT_JIS.encode(&declared("Shift_JIS")).0);
    assert_plain(encoding_rs::EUC_JP.encode(&declared("euc-jp")).0);
    assert_plain(declared("UTF-16"));
    for text in [declared("UTF-16"), format!("\u{FEFF}{PLAIN}")] {
        assert_plain(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_plain(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn undeclared_bytes_are_refused_except_in_comments() {
    assert_plain([b"<!-- \x92\x65 -->", PLAIN.as_bytes()].concat());
    assert_refused(encoding_rs::SHIFT_JIS.encode(PLAIN).0, "a.xml:2: error: this is not UTF-8");
    assert_refused(
        "<?xml version='1.0' encoding='runes'?>",
        "a.xml:1: error: unknown encoding `runes`",
    );
}

#[test]
fn layout_comments_case_and_namespaces_change_nothing() {
    assert_plain(PLAIN.replace('\n', "\r\n\r\n"));
    assert_plain(PLAIN.to_uppercase());
    assert_plain(PLAIN.replace("1 + ", "\n1 <!-- one -- <or> two --> <![CDATA[+]]>\t"));
    assert_plain(
        PLAIN.replace("<bulletml>", "<bulletml xmlns='http://example.com/bulletml' type='none'>"),
    );
    assert_plain(format!(
        "\n<?xml version='1.0'?><!DOCTYPE bulletml SYSTEM 'http://example.com/a.dtd'>{PLAIN}"
    ));
}

#[test]
fn entities_are_never_expanded() {
    for definition in ["SYSTEM 'one.txt'", "'1'"] {
        let doctype = format!("<!DOCTYPE bulletml [\n<!ENTITY one {definition}>\n]>");
        assert_plain(format!("{doctype}{PLAIN}"));
        assert_refused(
            doctype + &top("<wait>&one;</wait>"),
            "a.xml:3: error: entities are not expanded",
        );
    }
}

#[test]
fn all_mistakes_are_reported_with_line_cause_and_nearest_name() {
    let mistakes = [
        ("<fier/>", "unknown element `fier`; the nearest is `fire`"),
        ("<term>1</term>", "<term> cannot stand inside <action>"),
        ("<actionRef label='tpo'/>", "unknown action `tpo`; the nearest is `top`"),
        ("<fireRef/>", "<fireRef> needs a `label`"),
        ("<action lable='a'/>", "unknown <action> attribute `lable`; the nearest is `label`"),
        ("<fire/>", "<fire> needs <bullet> or <bulletRef>"),
        (
            "<fire><speed type='seqence'>1</speed><bullet/></fire>",
            "unknown <speed> type `seqence`; the nearest is `sequence`",
        ),
        ("<repeat><action/></repeat>", "<repeat> needs <times>"),
        ("<changeSpeed><speed>1</speed></changeSpeed>", "<changeSpeed> needs <term>"),
        ("<wait>$rnak</wait>", "in <wait>: unknown variable `$rnak`; the nearest is `$rank`"),
        ("<wait/>", "in <wait>: expected a number, but the expression ends"),
        ("<wait>(1</wait>", "in <wait>: expected `)`, but the expression ends"),
        ("<wait>1,5</wait>", "in <wait>: expected an operator at `,5`"),
        ("<wait>1.2.3</wait>", "in <wait>: `1.2.3` is not a number"),
        ("<wait>$1/(2-2)</wait>", "in <wait>: this divides by zero"),
        ("<wait>99999*99999</wait>", "in <wait>: a number may be at most 2147483647"),
    ];
    let expected: Vec<_> = mistakes
        .iter()
        .zip(1..)
        .map(|((_, cause), line)| format!("a.xml:{line}: error: {cause}"))
        .collect();
    let xml = top(&mistakes.map(|(commands, _)| commands).join("\r\n"));
    assert_eq!(compile(xml), (None, expected.join("\n")));
}

#[test]
fn what_is_ignored_gets_a_warning() {
    let (rules, messages) = compile(top("\nfire\n<fire><bullet/><bullet/></fire>"));
    let expected = "a.xml:2: warning: text inside <action> is ignored\n\
                    a.xml:3: warning: <fire> uses only its first <bullet> or <bulletRef>";
    assert_eq!((rules.is_some(), messages.as_str()), (true, expected));
}

#[test]
fn files_that_are_not_patterns_are_refused() {
    assert_refused("", "there is no <bulletml> element");
    assert_refused("<html/>", "unknown root element `html`");
    assert_refused("<bulletml/>", "nothing would run");
    assert_refused("<bulletml>\n<action>", "a.xml:2: error: the file ends before </bulletml>");
    assert_refused("<bulletml>\n<!-- ", "a.xml:2: error: this comment is never closed");
    assert_refused(top("\n\n<wait>1</fire>"), "a.xml:3: error: this is not well-formed XML");
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let wait = |expression: String| top(&format!("<wait>{expression}</wait>"));
    assert_refused(" ".repeat(MAX_FILE_BYTES + 1), "at most 256 KiB");
    assert_refused(top(&"<action>".repeat(30_000)), "at most 64 deep");
    assert_refused(top(&format!("<action label='{}'/>", "a".repeat(2000))), "at most 1024 bytes");
    assert_refused(top(&"<action label='top'/>".repeat(32)), "at most 32 `top` actions");
    assert_refused(
        top(&format!("<actionRef label='top'>{}</actionRef>", "<param>1</param>".repeat(10))),
        "at most 9",
    );
    assert_refused(wait("-".repeat(2000)), "at most 1024 characters");
    assert_refused(wait("(".repeat(1000)), "nests too deeply");
    let long = format!("<fire label='f'><speed>$1{}</speed><bullet/></fire>", "+$1".repeat(300));
    assert_refused(top(&(long + &"<fireRef label='f'/>".repeat(200))), "at most 65535 bytes");
}

#[test]
fn a_later_layer_replaces_a_pattern_and_each_is_found_by_name() {
    let (mut sources, mut rules, mut diagnostics) =
        (Sources::default(), PartWriter::default(), Diagnostics::default());
    sources.add_layer(
        "game",
        [("patterns/a.xml", PLAIN), ("patterns/b.xml", PLAIN), ("patterns/c.xml", "broken")],
    );
    sources.add_layer("mod", [("patterns/boss/C.XML", top(""))]);
    let ids = patterns::compile(&sources, &BTreeMap::new(), &mut rules, &mut diagnostics);
    let rules = rules.finish(PartKind::Rules);
    let patterns = Patterns::read(&Part::open(&rules, PartKind::Rules).unwrap()).unwrap();
    assert_eq!((diagnostics.to_string(), patterns.validate()), (String::new(), Ok(())));
    assert_eq!(
        ["a", "b", "c"].map(|name| patterns.id(Name::of(name))),
        [ids["a"], ids["b"], ids["c"]]
    );
    assert!(patterns.code_of(ids["c"]).len() < patterns.code_of(ids["a"]).len());
}
