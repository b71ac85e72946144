package dev.sutler.provisioner.winrm.ntlm;

import static org.bouncycastle.util.Arrays.concatenate;

import org.bouncycastle.util.Pack;

/** An AV_PAIR, [MS-NLMP] 2.2.2.1. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record NtlmAttribute(int id, byte[] value) {
  static final int END = 0;
  static final int FLAGS = 6;
  static final int TIMESTAMP = 7;
  static final int TARGET_NAME = 9;
  static final int CHANNEL_BINDINGS = 10;

  byte[] encoded() {
    return concatenate(Pack.intToLittleEndian(id | (value.length << 16)), value);
  }
}
