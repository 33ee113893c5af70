// A Pico 2 in rp2350js, wired as docs/ports/pico2.md says. It starts in the boot ROM.
// Time is not true here: flash costs nothing, and a look at the timer moves the clock on.

import assert from "node:assert/strict";
import { BasePeripheral, GPIOPinState, RP2350 } from "rp2350js";

import { Flash } from "./flash.js";
import { Panel } from "./panel.js";
import { mend } from "./processor.js";

/** Up, down, left, right, south, east, west, north, select and start. */
export const BUTTON_PINS = [2, 3, 4, 5, 16, 17, 18, 19, 20, 21];
const PINS = { left: 6, right: 7, dataCommand: 8, select: 9, clock: 10, data: 11, reset: 12, light: 13 };
const [LED_PIN, SPI_FUNCTION, PWM_FUNCTION] = [25, 1, 4];

const [CLOCKS, POWER, SYSTEM_PLL, USB_PLL] = [0x40010, 0x40018, 0x40050, 0x40058];
const [FLASH_PINS, TIMER, QMI] = [0x40030, 0x400b0, 0x400d0];
const [PERIPHERAL_CLOCK_SOURCE, FROM_USB_PLL] = [0x48, 2];
const [SOUND_LEVELS, SOUND_REQUEST] = [3 * 0x14 + 0xc, 35];
const [FLASH_START, RAM_START] = [0x10000000, 0x20000000];
const SYSTEM_HZ = 150e6;
const TIMER_LEAP_NS = 20e3;
const PATIENCE_STEPS = 200e6;

/** Registers that read as they were written. */
class Registers extends BasePeripheral {
  /** @type {Map<number, number>} */
  values = new Map();

  /** @param {number} offset */
  readUint32(offset) {
    return this.values.get(offset) ?? 0;
  }

  /**
   * @param {number} offset
   * @param {number} value
   */
  writeUint32(offset, value) {
    this.values.set(offset, value);
  }
}

class Pll extends Registers {
  /** Its first register says that it is locked. @param {number} offset */
  readUint32(offset) {
    return (super.readUint32(offset) | (offset ? 0 : 1 << 31)) >>> 0;
  }

  get hz() {
    const [reference, , feedback, after] = [0, 4, 8, 12].map((offset) => this.readUint32(offset));
    return ((12e6 / (reference & 63)) * feedback) / ((after >> 16) & 7) / ((after >> 12) & 7);
  }
}

export class Pico {
  chip = new RP2350({ coreArch: "arm" });
  panel = new Panel();
  flash = new Flash(this.chip);
  /** Each pair of levels that the PWM has been given, and when. */
  sound = /** @type {{ left: number, right: number, ns: number }[]} */ ([]);
  /** Above 1, bytes take that much longer to reach the panel. */
  spiSlowness = 1;
  secondCoreSteps = 0;
  /** The least that each core has had, once the panel was cleared. */
  spareStackBytes = [Infinity, Infinity];
  #plls = { system: new Pll(this.chip, "PLL_SYS"), usb: new Pll(this.chip, "PLL_USB") };
  #peripheralSource = 0;

  /**
   * @param {string} uf2 The file to flash.
   * @param {Uint8Array} [oldFlash] What the flash held before.
   */
  constructor(uf2, oldFlash = new Uint8Array()) {
    const { chip } = this;
    chip.logger = { debug() {}, info() {}, warn() {}, error() {} };
    chip.flash.set(oldFlash);
    chip.peripherals[QMI] = this.flash;
    // Its own reads as ones, which tells the ROM to give up writing.
    chip.peripherals[FLASH_PINS] = new Registers(chip, "IO_QSPI");
    // Its own has too few bits to reset the second core.
    chip.peripherals[POWER] = new Registers(chip, "PSM");
    [chip.armCore0, chip.armCore1].forEach(mend);
    this.#connectClocks();
    this.#connectPanel();
    this.#connectSound();
    chip.loadFirmware(uf2);
    this.hold([]);
  }

  get systemHz() {
    return this.#plls.system.hz;
  }

  get spiHz() {
    const sourceHz = this.#peripheralSource === FROM_USB_PLL ? this.#plls.usb.hz : this.systemHz;
    return (this.chip.spi[1].clockFrequency / this.chip.clkPeri) * sourceHz;
  }

  /** Whether the backlight is on, and the other pins have their functions. */
  get isWired() {
    const has = (/** @type {number} */ wanted, /** @type {number[]} */ ...pins) =>
      pins.every((pin) => this.chip.gpio[pin].functionSelect === wanted);
    return (
      this.#isHigh(PINS.light) &&
      has(SPI_FUNCTION, PINS.clock, PINS.data) &&
      has(PWM_FUNCTION, PINS.left, PINS.right) &&
      BUTTON_PINS.every((pin) => this.chip.gpio[pin].value === GPIOPinState.InputPullUp)
    );
  }

  /** Holds down the buttons on these pins, and no others. @param {number[]} pins */
  hold(pins) {
    BUTTON_PINS.forEach((pin) => this.chip.gpio[pin].setInputValue(!pins.includes(pin)));
  }

  /** Runs until the panel has been given one more whole picture. */
  nextPicture() {
    const { chip, flash, panel } = this;
    const [cores, wanted] = [[chip.armCore0, chip.armCore1], panel.pictures + 1];
    for (let step = 0; panel.pictures < wanted; step++) {
      chip.clock.tick((chip.stepCores() * 1e9) / SYSTEM_HZ);
      if (!cores[1].waiting) this.secondCoreSteps++;
      if (panel.pictures) this.#watchStacks();
      if (!flash.isMapped && cores.some(({ PC }) => PC >= FLASH_START && PC < RAM_START)) {
        assert.fail("a core runs from flash that cannot be read");
      }
      if (step % 65536 === 0 && (step > PATIENCE_STEPS || this.#isHigh(LED_PIN))) {
        assert.fail(`the board has stopped, at ${cores.map(({ PC }) => PC.toString(16))}`);
      }
    }
    return panel.memory;
  }

  /** The emulator would let either overflow. */
  #watchStacks() {
    const [spare, first, second] = [this.spareStackBytes, this.chip.armCore0, this.chip.armCore1];
    spare[0] = Math.min(spare[0], first.regs.sp - first.regs.msplim);
    spare[1] = Math.min(spare[1], second.regs.sp - second.regs.msplim);
    if (spare[0] < 0 || spare[1] < 0) assert.fail("a stack has overflowed");
  }

  /** @param {number} pin */
  #isHigh(pin) {
    return this.chip.gpio[pin].value === GPIOPinState.High;
  }

  #connectClocks() {
    const { peripherals, clock, pwm } = this.chip;
    [peripherals[SYSTEM_PLL], peripherals[USB_PLL]] = [this.#plls.system, this.#plls.usb];
    pwm.channels.forEach((channel) => (channel.timer.frequency = SYSTEM_HZ));
    const [clocks, timer] = [peripherals[CLOCKS], peripherals[TIMER]];
    const [write, read] = [clocks.writeUint32.bind(clocks), timer.readUint32.bind(timer)];
    const readClocks = clocks.readUint32.bind(clocks);
    clocks.readUint32 = (offset) =>
      offset === PERIPHERAL_CLOCK_SOURCE ? this.#peripheralSource << 5 : readClocks(offset);
    clocks.writeUint32 = (offset, value) => {
      if (offset === PERIPHERAL_CLOCK_SOURCE) this.#peripheralSource = (value >> 5) & 7;
      write(offset, value);
    };
    timer.readUint32 = (offset) => {
      clock.tick(TIMER_LEAP_NS);
      return read(offset);
    };
  }

  /** The panel reads its pins at the end of each byte. */
  #connectPanel() {
    const spi = this.chip.spi[1];
    let [byte, byteNs] = [0, 0];
    const arrival = this.chip.clock.createAlarm(() => {
      assert(!this.#isHigh(PINS.select) && this.#isHigh(PINS.reset), "the panel is not listening");
      if (this.#isHigh(PINS.dataCommand)) this.panel.takeData(byte);
      else this.panel.takeCommand(byte);
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      byte = value & 255;
      byteNs ||= 8e9 / this.spiHz;
      arrival.schedule(byteNs * this.spiSlowness);
    };
  }

  #connectSound() {
    const { pwm, dma, clock } = this.chip;
    const write = pwm.writeUint32.bind(pwm);
    pwm.writeUint32 = (offset, value) => {
      write(offset, value);
      if (offset !== SOUND_LEVELS) return;
      this.sound.push({ left: value & 0xffff, right: value >>> 16, ns: clock.nanos });
      // The emulator never withdraws a slice's request.
      dma.clearDREQ(SOUND_REQUEST);
    };
  }
}
