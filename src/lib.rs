//! Hadal, the game.

#![no_std]
