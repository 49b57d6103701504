"""The JNI libraries beside another folder of them, such as DiffKt's own."""
