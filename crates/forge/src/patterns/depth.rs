//! Foresees where a script would outgrow its thread's stack. BulletML has no conditions, so every
//! command that can be reached is run, given time.

use std::collections::BTreeSet;

use hadal_pack::patterns::STACK_WORDS;

use super::tree::{Command, Key, Link, Tree};

/// One way in which an action is entered.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    action: Key,
    /// Words under the current parameters.
    base: usize,
    params: usize,
    repeats: usize,
    /// Whether anything follows the action in its routine.
    is_followed: bool,
}

impl Entry {
    fn words(self) -> usize {
        self.base + self.params + self.repeats
    }

    fn enter(self, link: &Link, is_last: bool) -> Self {
        let (action, is_followed) = (link.target, self.is_followed || !is_last);
        let Some(params) = &link.params else { return Self { action, is_followed, ..self } };
        let base = if is_followed { self.words() + 1 } else { self.base };
        Self { action, base, params: params.len(), ..Self::default() }
    }
}

/// Bounds the search. Real files need a few dozen.
const MAX_ENTRIES: usize = 1024;

/// The line of an action or reference for which the stack has no room, if one is found.
pub(super) fn overflow_line(tree: &Tree) -> Option<u32> {
    let mut open: Vec<_> =
        tree.tops.iter().map(|&action| Entry { action, ..Entry::default() }).collect();
    let mut seen = BTreeSet::new();
    while let Some(entry) = open.pop() {
        for (next, link) in successors(tree, entry) {
            if next.words() > STACK_WORDS {
                return Some(link.line);
            } else if seen.len() == MAX_ENTRIES {
                return None;
            } else if seen.insert(next) {
                open.push(next);
            }
        }
    }
    None
}

fn successors(tree: &Tree, entry: Entry) -> Vec<(Entry, &Link)> {
    let (commands, mut found) = (&tree.actions[&entry.action], Vec::new());
    for (index, command) in commands.iter().enumerate() {
        match command {
            Command::Action(link) => {
                found.push((entry.enter(link, index + 1 == commands.len()), link))
            }
            Command::Repeat { action, .. } => {
                let inside = Entry { repeats: entry.repeats + 1, ..entry };
                found.push((inside.enter(action, false), action));
            }
            Command::Fire(fire) => {
                let bullet = &tree.fires[&fire.target].bullet;
                let params =
                    bullet.params.as_ref().or(fire.params.as_ref()).map_or(entry.params, Vec::len);
                let (born, actions) =
                    (Entry { params, ..Entry::default() }, &tree.bullets[&bullet.target].actions);
                let numbered = actions.iter().zip(1..);
                found.extend(
                    numbered
                        .map(|(link, number)| (born.enter(link, number == actions.len()), link)),
                );
            }
            Command::Change { .. } | Command::Wait(_) | Command::Vanish => {}
        }
    }
    found
}
