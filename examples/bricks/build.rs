//! Compiles `assets/` into the pack that the game embeds.

fn main() {
    hadal_forge::build("assets");
}
