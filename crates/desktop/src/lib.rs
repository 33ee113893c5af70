//! The desktop platform. It knows nothing of any one game.
