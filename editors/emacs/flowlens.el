;;; flowlens.el --- Static analysis for Java, through Eglot  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))

;;; Commentary:

;; `flowlens-setup' makes flowlens Eglot's server for Java.  Eglot runs one
;; server for a buffer, so to keep jdtls use `flowlens-setup-beside-jdtls',
;; which adds the warnings of `flowlens check' to Flymake.

;;; Code:

(require 'eglot)
(require 'flymake)

(defgroup flowlens nil "Static analysis for Java." :group 'tools)

(defcustom flowlens-program "flowlens"
  "The flowlens program: a path, or a name on the variable `exec-path'."
  :type 'string)

(defcustom flowlens-companion-rules
  '("dead-store" "constant-condition" "unreachable-code" "division-by-zero")
  "The rules that are checked beside jdtls."
  :type '(repeat string))

;;;###autoload
(defun flowlens-setup ()
  "Start flowlens through Eglot in every Java buffer."
  (add-to-list 'eglot-server-programs `((java-mode java-ts-mode) ,flowlens-program "serve"))
  (add-hook 'java-mode-hook #'eglot-ensure)
  (add-hook 'java-ts-mode-hook #'eglot-ensure))

;;;###autoload
(defun flowlens-setup-beside-jdtls ()
  "Add the warnings of flowlens to those of Eglot's server for Java."
  (add-hook 'eglot-managed-mode-hook #'flowlens--add-backend))

(defun flowlens--add-backend ()
  "Add `flowlens-flymake' to a Java buffer, after Eglot has replaced its backends."
  (when (and (eglot-managed-p) (derived-mode-p 'java-mode 'java-ts-mode))
    (add-hook 'flymake-diagnostic-functions #'flowlens-flymake nil t)
    (flymake-start)))

(defvar-local flowlens--process nil "The newest check of this buffer.")

(defun flowlens-flymake (report &rest _)
  "Check the buffer's text, saved or not, and call REPORT with the findings."
  (let* ((source (current-buffer))
         (copy (make-temp-file "flowlens" nil ".java"))
         (rules (string-join flowlens-companion-rules ",")))
    (let ((coding-system-for-write 'utf-8-unix))
      (write-region nil nil copy nil 'silent))
    (setq flowlens--process
          (make-process
           :name "flowlens" :noquery t :connection-type 'pipe :coding 'utf-8
           :buffer (generate-new-buffer " *flowlens*")
           :command (list flowlens-program "check" copy "--format" "jsonl" "--rules" rules)
           :sentinel (lambda (process _event)
                       (unwind-protect (flowlens--finish process source report)
                         (delete-file copy)
                         (kill-buffer (process-buffer process))))))))

(defun flowlens--finish (process source report)
  "Call REPORT with what PROCESS printed, if it is still the newest check of SOURCE."
  (when (and (buffer-live-p source) (eq process (buffer-local-value 'flowlens--process source)))
    (let ((output (with-current-buffer (process-buffer process) (buffer-string))))
      (if (> (process-exit-status process) 1)
          (funcall report :panic :explanation output)
        (with-current-buffer source
          (funcall report (mapcar #'flowlens--diagnostic
                                  (seq-filter (lambda (line) (string-prefix-p "{" line))
                                              (split-string output "\n")))))))))

(defun flowlens--diagnostic (json)
  "Make a diagnostic for the current buffer from one line of JSON."
  (let-alist (json-parse-string json :object-type 'alist)
    (flymake-make-diagnostic (current-buffer)
                             (flowlens--position .line .column)
                             (flowlens--position .endLine .endColumn)
                             (pcase .severity ("error" :error) ("warning" :warning) (_ :note))
                             (format "flowlens [%s]: %s" .rule .message))))

(defun flowlens--position (line column)
  "The place of LINE and COLUMN, both counted from 1."
  (save-excursion
    (without-restriction
      (goto-char (point-min))
      (forward-line (1- line))
      (min (+ (point) column -1) (point-max)))))

(provide 'flowlens)
;;; flowlens.el ends here
