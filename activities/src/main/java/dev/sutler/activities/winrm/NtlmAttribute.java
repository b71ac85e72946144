package dev.sutler.activities.winrm;

/** An AV_PAIR, [MS-NLMP] 2.2.2.1. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record NtlmAttribute(int id, byte[] value) {
  static final int END = 0;
  static final int FLAGS = 6;
  static final int TIMESTAMP = 7;
  static final int TARGET_NAME = 9;
  static final int CHANNEL_BINDINGS = 10;

  byte[] encoded() {
    return Bytes.join(Bytes.int32(id | (value.length << 16)), value);
  }
}
